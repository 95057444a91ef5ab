//! The loaders of fonts and translations.

use std::any::Any;
use std::rc::Rc;

use hotfoot_assets::{Image, read_translations};
use hotfoot_problem::{Problem, Source};
use hotfoot_world::text::{Font, FontPage, Markup, THAI_WORDS_FILE, is_bmfont};
use hotfoot_world::{SpriteSheet, project_path};

use super::loaders::data_source;
use super::{AssetLoader, has_extension};
use crate::project::failure::LoadFailure;

/// The memory that a bitmap font's images may take: that of the largest single image.
const MAX_PAGE_BYTES: usize = 256 << 20;

/// Decodes an image that a bitmap font names, from the font's own folder.
fn font_page(loader: &mut AssetLoader, font: &str, name: &str) -> Result<FontPage, String> {
    let folder = font.rsplit_once('/').map_or(".", |(folder, _)| folder);
    let path = project_path(&format!("{folder}/{}", name.replace('\\', "/")))?;
    let image = Image::decode(&loader.read(&path)?).map_err(|why| format!("`{path}`: {why}"))?;
    loader.bytes += image.rgba().len();
    if loader.bytes > MAX_PAGE_BYTES {
        return Err(format!("its images take more than {} MiB", MAX_PAGE_BYTES >> 20));
    }
    Ok(FontPage { width: image.width(), rgba: image.rgba().to_vec() })
}

pub(super) fn font(loader: &mut AssetLoader, path: &str) -> Result<Rc<dyn Any>, LoadFailure> {
    let file = loader.read(path)?;
    loader.bytes = file.len();
    let font = match is_bmfont(&file) {
        true => Font::load_bitmap(&file, &mut |name| font_page(loader, path, name)),
        false if has_extension(path, &["fnt"]) => {
            Err("it is not a BMFont file in UTF-8 text, XML or binary".into())
        }
        false => Font::load(file),
    };
    let mut font = font.map_err(|why| format!("`{path}`: {why}"))?;
    if font.has_thai() {
        let words =
            loader.assets.thai_words.map_or_else(|| loader.files.read(THAI_WORDS_FILE), |words| Ok(words()));
        font.set_thai_words(words.unwrap_or_default());
    }
    if let Some(format) = font.unsupported_color_format() {
        let cause = format!("this font's colour glyphs are in the {format} format, which cannot be drawn");
        let help = "use a version of it with bitmaps (CBDT or sbix), or with COLRv0 layers".to_owned();
        loader.warnings.push(Problem::warning(Source::new(path, "").start(), cause).with_help(help));
    }
    Ok(Rc::new(font))
}

/// The images in its markup are loaded with it, as a control may show any of its texts at any time.
pub(super) fn translations(loader: &mut AssetLoader, path: &str) -> Result<Rc<dyn Any>, LoadFailure> {
    let table = read_translations(&data_source(loader, path)?, &mut loader.warnings)
        .map_err(|it| LoadFailure::Broken(vec![*it]))?;
    for row in &table.rows {
        for image in row.texts.iter().flat_map(|text| Markup::images_in(text)) {
            // One with a placeholder in its path is loaded when a script assigns the text.
            if !image.contains('{') {
                let loaded = loader.load_dependency(SpriteSheet::KIND, &image);
                loaded.map_err(|failure| LoadFailure::Broken(failure.into_problems(&row.place)))?;
            }
        }
    }
    Ok(Rc::new(table))
}
