"""Writes the fonts and images that the tests of text use. It needs fontTools and Pillow."""
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.TupleVariation import TupleVariation
from fontTools.varLib.hvar import add_HVAR
from PIL import Image


def font(family, letter, width, weight=400):
    """A font whose one letter is a box as wide as its advance. A line is one em high."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    for point in [(0, 800), (width, 800), (width, 0)]:
        pen.lineTo(point)
    pen.closePath()
    box = pen.glyph()
    builder = FontBuilder(1000)
    builder.setupGlyphOrder([".notdef", "letter", "layer"])
    builder.setupCharacterMap({ord(letter): "letter"})
    builder.setupGlyf({".notdef": pen.glyph(), "letter": box, "layer": box})
    builder.setupHorizontalMetrics({name: (width, 0) for name in builder.font.getGlyphOrder()})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": family, "styleName": "Regular"})
    builder.setupOS2(usWeightClass=weight)
    builder.setupPost()
    return builder


font("Box", "A", 500).save("assets/box.ttf")
font("Box", "A", 750, 700).save("assets/box-bold.ttf")

# Its default is its thinnest, and its letter is as many units wide as its weight.
variable = font("Variable", "A", 100, 100)
variable.setupFvar([("wght", 100, 100, 900, "Weight")], [])
wider = [(0, 0), (0, 0), (800, 0), (800, 0), (0, 0), (800, 0), (0, 0), (0, 0)]
variable.setupGvar({"letter": [TupleVariation({"wght": (0, 1, 1)}, wider)]})
add_HVAR(variable.font)
variable.save("assets/variable.ttf")

for version, path in enumerate(["assets/emoji.ttf", "../../binary/fixtures/emoji-v1.ttf"]):
    emoji = font("Emoji", "😀", 1000)
    paint = {"Format": 10, "Glyph": "layer", "Paint": {"Format": 2, "PaletteIndex": 0, "Alpha": 1}}
    emoji.setupCOLR({"letter": paint if version else [("layer", 0)]}, version)
    emoji.setupCPAL([[(0, 1, 0, 1)]])
    emoji.save(path)

Image.new("RGBA", (12, 40), "blue").save("assets/icon.png")
Image.new("RGBA", (4, 6), "white").save("assets/blocks.png")
with open("assets/blocks.fnt", "w") as file:
    print('info size=8\ncommon lineHeight=10 base=8\npage id=0 file="blocks.png"', file=file)
    for letter in sorted(set("Aกภาษไทยมีหลคำ")):
        print(f"char id={ord(letter)} x=0 y=0 width=4 height=6 xoffset=0 yoffset=2 xadvance=5", file=file)
