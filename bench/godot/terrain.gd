extends "res://dice.gd"

const SLOTS: Array[TileSet.CellNeighbor] = [
	TileSet.CELL_NEIGHBOR_TOP_SIDE, TileSet.CELL_NEIGHBOR_TOP_RIGHT_CORNER,
	TileSet.CELL_NEIGHBOR_RIGHT_SIDE, TileSet.CELL_NEIGHBOR_BOTTOM_RIGHT_CORNER,
	TileSet.CELL_NEIGHBOR_BOTTOM_SIDE, TileSet.CELL_NEIGHBOR_BOTTOM_LEFT_CORNER,
	TileSet.CELL_NEIGHBOR_LEFT_SIDE, TileSet.CELL_NEIGHBOR_TOP_LEFT_CORNER,
]

var level := TileMapLayer.new()

func is_blob(id: int) -> bool:
	for corner: int in [1, 3, 5, 7]:
		if id >> corner & 1 and not (id >> (corner - 1) & 1 and id >> ((corner + 1) % 8) & 1):
			return false
	return true

func _init() -> void:
	var tiles := TileSet.new()
	tiles.tile_size = Vector2i(4, 4)
	tiles.add_terrain_set()
	tiles.set_terrain_set_mode(0, TileSet.TERRAIN_MODE_MATCH_CORNERS_AND_SIDES)
	tiles.add_terrain(0)
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(64, 64, false, Image.FORMAT_RGBA8))
	atlas.texture_region_size = tiles.tile_size
	tiles.add_source(atlas)
	for id: int in range(256).filter(is_blob):
		var at := Vector2i(id % 16, id / 16)
		atlas.create_tile(at)
		var tile := atlas.get_tile_data(at, 0)
		tile.terrain_set = 0
		tile.terrain = 0
		for slot in 8:
			if id >> slot & 1:
				tile.set_terrain_peering_bit(SLOTS[slot], 0)
	level.tile_set = tiles

func run(side: int) -> float:
	var cells: Array[Vector2i] = []
	for y in side:
		for x in side:
			if roll(8) != 0:
				cells.append(Vector2i(x, y))
	level.set_cells_terrain_connect(cells, 0, 0)
	var sum := 0
	for cell in level.get_used_cells():
		var at := level.get_cell_atlas_coords(cell)
		sum += (at.y * 16 + at.x + 1) * (1 + cell.x % 7)
	return sum

func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		level.free()
