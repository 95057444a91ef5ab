// Controls, text and languages.

fn list(holder, type, more) { holder.add("Screen").add("Scroll", #{ size: vec2(900, 500) }).add(type, more) }

fn features() {
    let column = |holder, size| list(holder, "Column", #{});
    let screen = |holder, size| holder.add("Screen");
    [
        ["Grid", |holder, size| list(holder, "Grid", #{ columns: 12 }), |parent, at, i| parent.add("Panel"),
            |node, tick| node.size = vec2(40 + tick % 2, 40)],
        ["Image", column, |parent, at, i| parent.add("Image", #{ texture: "assets/tiles.png" }),
            |node, tick| node.region = [tick % 4 * 4, 0, 4, 4]],
        ["Checkbox", column, |parent, at, i| parent.add("Checkbox", #{ text: `Option ${i}` }),
            |node, tick| node.checked = tick % 2 == 0],
        ["Dropdown", column, |parent, at, i| parent.add("Dropdown", #{ options: ["Low", "High", `Level ${i}`] }),
            |node, tick| node.selected = tick % 3],
        ["Tabs", column, |parent, at, i| {
            let tabs = parent.add("Tabs", #{ titles: ["Bag", "Map"] });
            for page in 0..2 { tabs.add("Label", #{ text: `Page ${page}` }); }
            tabs
        }, |node, tick| node.selected = tick % 2],
        ["TextInput", column, |parent, at, i| parent.add("TextInput"), |node, tick| node.text = `Name ${tick}`],
        ["style", column, |parent, at, i| parent.add("Button", #{ text: "title", tooltip: "title" }),
            |node, tick| node.style = if tick % 2 == 0 { "danger" } else { "" }],
        ["scroll_into_view", column, |parent, at, i| parent.add("Button", #{ text: `Row ${i}` }),
            |node, tick| node.scroll_into_view()],
        ["grab_focus", column, |parent, at, i| parent.add("Button", #{ text: `Row ${i}` }), |node, tick| node.grab_focus()],
        ["sibling_index", column, |parent, at, i| parent.add("Label", #{ text: `Row ${i}` }),
            |node, tick| node.sibling_index = tick * 7],
        ["size, after a change", column, |parent, at, i| parent.add("Label"), |node, tick| {
            node.text = `Row ${tick}`;
            node.size
        }],
        ["clip", screen, |parent, at, i| parent.add("Panel", #{ position: at, clip: true }).add("Label", #{ text: "title" }),
            |node, tick| node.position.x = tick],
        ["visible_characters", screen,
            |parent, at, i| parent.add("Label", #{ position: at, markup: true, text: `[b]Guard ${i}:[/b] who goes there?` }),
            |node, tick| node.visible_characters = tick],
        ["locale.current", screen, |parent, at, i| parent.add("Label", #{ position: at, text: "title" }),
            |node, tick| locale.current = ["en", "ru"][tick % 2]],
        ["TouchButton", screen, |parent, at, i| parent.add("TouchButton", #{ position: at }), |node, tick| node.held],
    ]
}
