//! Object layers, and the templates that objects are made from.

use std::rc::Rc;

use glam::{DAffine2, DVec2};
use hotfoot_world::Color;
use hotfoot_world::map::{
    MapLayer, MapObject, MapShape, MapText, OffGridTile, OffGridTileOwner, OffGridTiles, PlacedText,
};

use super::classes::ClassUsage;
use super::fields::merge_fields;
use super::importer::TiledImporter;
use super::kinds::check_kind;
use super::object_attributes::{ObjectShape, TiledObject};
use super::orientation::object_space;
use super::tileset::{first_gid, natural_size};
use crate::map::element::{Element, ElementValue, MapResult};
use crate::map::links::linked_path;

impl TiledImporter<'_, '_> {
    pub(super) fn parse_object(&mut self, element: &Element) -> MapResult<TiledObject> {
        let Some(link) = element.get("template") else {
            return TiledObject::default().read(element, &self.classes);
        };
        let path = linked_path(link)?;
        if !self.templates.contains_key(&path) {
            // Guard against a cycle: a template's tileset may have shapes that are made from templates.
            self.templates.insert(path.clone(), Err(link.error("this template is part of its own tileset")));
            let template = self.template(link).map(Rc::new);
            self.templates.insert(path.clone(), template);
        }
        TiledObject::clone(&*self.templates[&path].clone()?).read(element, &self.classes)
    }

    fn template(&mut self, link: ElementValue) -> MapResult<TiledObject> {
        let source = self.reader.linked_text(link)?;
        let root = Element::parse(&source)?;
        check_kind(&root, "template")?;
        let object = root.child("object")?.ok_or_else(|| root.head.error("this template has no object"))?;
        let mut draft = TiledObject::default().read(&object, &self.classes)?;
        if let Some(entry) = root.child("tileset")?.filter(|_| !draft.cell.is_empty()) {
            let (link, end) = (entry.require("source")?, self.reader.tiles.end());
            let path = Some(linked_path(link)?);
            let first = match self.tilesets.iter().find(|tileset| tileset.path == path) {
                Some(tileset) => tileset.first,
                None if !self.is_in_tileset => {
                    self.is_in_tileset = true;
                    let loaded = self.linked_tileset(link, end);
                    self.is_in_tileset = false;
                    loaded.map(|()| end)?
                }
                None => return Err(link.error("a tile's shape cannot be another tile")),
            };
            draft.cell =
                draft.cell.with_number(draft.cell.number().saturating_sub(first_gid(&entry)?) + first);
        }
        Ok(draft)
    }

    pub(super) fn object_layer(&mut self, element: &Element, layer: &mut MapLayer) -> MapResult<()> {
        let (start, mut stamps) = (self.objects.len(), Vec::new());
        for object in element.list("objects", &["object"])? {
            stamps.extend(self.attempt(|tiled| tiled.object(&object, layer)).flatten());
        }
        if element.text("draworder")? != "index" {
            stamps.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        layer.objects = start..self.objects.len();
        layer.off_grid_tiles = OffGridTiles::new(stamps.into_iter().map(|(_, stamp)| stamp).collect());
        Ok(())
    }

    /// Adds the object. For a tile object, returns the y by which Tiled sorts it, and the tile to draw.
    fn object(&mut self, element: &Element, layer: &mut MapLayer) -> MapResult<Option<(f64, OffGridTile)>> {
        let (mut draft, space) = (self.parse_object(element)?, object_space(&self.grid));
        let (mut corner, mut stamp, number) = (DVec2::ZERO, None, draft.cell.number());
        let tileset = self
            .tilesets
            .iter()
            .filter(|tileset| tileset.first <= number)
            .max_by_key(|tileset| tileset.first);
        if let Some((tileset, tile)) = tileset.zip(self.reader.tiles.get(number)) {
            let natural = natural_size(tile);
            draft.size = DVec2::select(draft.size.cmpeq(DVec2::ZERO), natural, draft.size);
            draft.class = draft.class.or(tile.classes.first().cloned());
            // An object takes the defaults of one class only: its own, or else its tile's.
            let of_tile = tile.fields.iter().filter(|field| !field.is_default);
            draft.fields = merge_fields(of_tile.cloned().collect(), draft.fields);
            corner = (tileset.offset / natural - tileset.anchor) * draft.size;
            let size = tileset.fitted(natural, draft.size);
            let placement =
                draft.transform(&space) * draft.cell.flipped_into(corner + (draft.size - size) / 2.0, size);
            let alpha = if draft.is_hidden { 0.0 } else { 1.0 - draft.transparency as f32 };
            stamp = Some((
                draft.position.y,
                OffGridTile { number, placement, alpha, owner: OffGridTileOwner::Object(self.objects.len()) },
            ));
        } else if number != 0 && self.has_all_tilesets {
            return Err(element
                .head
                .error(format!("this object is tile {number}, which is in none of the tilesets")));
        }
        let text = if let ObjectShape::Text(text) = &draft.form { Some(text) } else { None };
        if let Some(text) = text.filter(|_| !draft.is_hidden) {
            let color = Color { a: text.color.a * (1.0 - draft.transparency), ..text.color };
            let (text, placement) = (MapText { color, ..text.clone() }, draft.transform(&space));
            layer.texts.push(PlacedText { text, placement, object: self.objects.len() });
        }
        let points = if let ObjectShape::Polygon(points) | ObjectShape::Line(points) = &draft.form {
            &points[..]
        } else {
            &[]
        };
        let boxes = points.iter().map(|&point| (point, point));
        let (low, high) =
            boxes.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((corner, corner + draft.size));
        let transform = DAffine2::from_translation(layer.style.offset) * draft.transform(&space);
        self.objects.push(MapObject {
            id: element
                .get("id")
                .map_or_else(|| format!("#{}", self.objects.len()).into(), |id| id.raw.into()),
            center: transform.transform_point2((low + high) / 2.0),
            size: high - low,
            rotation: draft.degrees.to_radians(),
            points: points.iter().map(|&point| transform.transform_point2(point)).collect(),
            is_closed: matches!(draft.form, ObjectShape::Polygon(_)),
            shape: draft.contour().map(|contour| MapShape::new(&contour, transform, None)),
            text: text.map(|text| text.text.clone()),
            place: element.head.place(),
            name: draft.name,
            fields: merge_fields(
                self.classes.defaults(ClassUsage::Object, draft.class.as_deref()),
                draft.fields,
            ),
            class: draft.class,
        });
        Ok(stamp)
    }
}
