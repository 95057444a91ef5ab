//! Files that are dropped on the window.

use std::fs;
use std::path::Path;

use hotfoot_assets::{Files, Folder, Image, is_ignored};
use hotfoot_game::project::{FileKind, kind_by_extension};
use hotfoot_player::atomic_file;
use hotfoot_world::{SpriteSheet, project_path};

use crate::editor::NewNode;

/// The node for a dropped image or scene. An image from outside the project is copied into `assets`.
pub fn import(folder: &Folder, file: &Path) -> Result<NewNode, String> {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let is_image = kind_by_extension(&name) == Some(SpriteSheet::KIND);
    let in_project = file.canonicalize().ok().and_then(|real| folder.path_of(&real));
    match in_project.filter(|path| !is_ignored(path)) {
        Some(path) if is_image => Ok(NewNode::Image(path)),
        Some(path) if FileKind::of(&path) == Some(FileKind::Scene) => Ok(NewNode::Scene(path)),
        None if is_image => copy_in(folder, file, &name).map(NewNode::Image),
        _ => Err(format!("`{name}` is neither an image nor a scene of this project")),
    }
}

/// No file is replaced: one with other contents keeps its name, and the copy gets a number.
fn copy_in(folder: &Folder, file: &Path, name: &str) -> Result<String, String> {
    let contents = Folder::open(file.parent().unwrap_or(file))?.read(name)?;
    Image::decode(&contents).map_err(|why| format!("`{name}`: {why}"))?;
    let (stem, ending) = name.trim_start_matches('.').rsplit_once('.').unwrap_or(("image", &name[1..]));
    let mut path = project_path(&format!("assets/{stem}.{ending}"))?;
    for number in 2.. {
        if folder.on_disk(&path).symlink_metadata().is_err() {
            break;
        } else if folder.read(&path).is_ok_and(|there| there == contents) {
            return Ok(path);
        }
        path = project_path(&format!("assets/{stem}_{number}.{ending}"))?;
    }
    let write = |temporary: &Path| {
        fs::write(temporary, &contents).and_then(|()| fs::File::options().write(true).open(temporary))
    };
    let copied = fs::create_dir_all(folder.on_disk("assets"))
        .and_then(|()| atomic_file::replace(&folder.on_disk(&path), write));
    copied.map(|_| path.clone()).map_err(|error| format!("cannot write `{path}`: {error}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_image_from_outside_is_copied_once_and_replaces_nothing() {
        let (project, outside) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let (folder, file) = (Folder::open(project.path()).unwrap(), outside.path().join("Tür.PNG"));
        for (shade, expected) in [(0, "assets/Tür.PNG"), (0, "assets/Tür.PNG"), (9, "assets/Tür_2.PNG")] {
            fs::write(&file, Image::new(1, 1, vec![shade; 4]).encode_png()).unwrap();
            assert_eq!(import(&folder, &file), Ok(NewNode::Image(expected.into())));
            assert_eq!(import(&folder, &folder.on_disk(expected)), Ok(NewNode::Image(expected.into())));
        }
        fs::write(&file, "no image").unwrap();
        assert!(import(&folder, &file).unwrap_err().contains("Tür.PNG"));
        assert!(import(&folder, &outside.path().join("a.toml")).unwrap_err().contains("neither"));
        assert_eq!(folder.list("").len(), 2);
    }
}
