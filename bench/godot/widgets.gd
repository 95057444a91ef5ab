extends "res://drawing.gd"

const GOODS: Array[String] = ["Sword", "Old shield", "Potion of healing", "Rope", "Lantern"]

# So that `main.gd` leaves the timing to the frames.
var warm_up := 1000000
var count := 0
var view := ScrollContainer.new()
var list: VBoxContainer

func populate(size: int) -> void:
	count = size / 4
	view.size = Vector2(600, 500)
	view.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	add_child(view)
	build()

func build() -> void:
	if list:
		list.free()
	list = VBoxContainer.new()
	list.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	for i in count:
		var row := HBoxContainer.new()
		var label := Label.new()
		label.text = "%s %d" % [GOODS[i % 5], i]
		label.size_flags_horizontal = Control.SIZE_EXPAND_FILL
		row.add_child(label)
		var keep := CheckBox.new()
		keep.text = "Keep"
		row.add_child(keep)
		var buy := Button.new()
		buy.text = "Buy for %d" % (i % 90 + 10)
		row.add_child(buy)
		list.add_child(row)
	view.add_child(list)

func _process(dt: float) -> void:
	super(dt)
	work()

func work() -> void:
	build()

func checksum() -> float:
	var rows := list.get_children()
	var below := 1
	for i in range(1, rows.size()):
		if rows[i].position.y > rows[i - 1].position.y:
			below += 1
	return 4 * below
