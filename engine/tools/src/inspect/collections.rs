//! Reading a field's array or map whole, and finding the project's files that the editor lists.

use hotfoot_assets::Files;
use hotfoot_game::convert::{node_of, to_plain};
use hotfoot_game::host::HostAccess;
use hotfoot_game::project::{FileKind, has_extension, is_test, kind_by_extension};
use hotfoot_script::{Value, Vm};
use hotfoot_world::{NodeId, SpriteSheet, Value as Plain};

use super::Inspection;

/// A field is copied in every frame in which its tree is open.
const MAX_ITEMS: usize = 100_000;

#[derive(Clone, Copy, PartialEq)]
pub enum ListedFile {
    Scene,
    Image,
    Data,
}

impl Inspection<'_> {
    /// A field's array or map, and whether a changed copy can take its place. It cannot if the copy has lost something,
    /// such as a closure, which it shows as text.
    pub fn collection(self, id: NodeId, name: &str) -> Result<(Plain, bool), String> {
        let instance = self.vm.instance(node_of(id)).ok_or("the node has no script")?;
        let value = instance.field(instance.unit().field(name).ok_or("the field has gone")?);
        let mut copier = Copier { vm: self.vm, room: MAX_ITEMS, is_exact: true };
        let copy = copier
            .copy(&value, 0)
            .ok_or_else(|| format!("It has over {MAX_ITEMS} values, or is too deep."))?;
        Ok((copy, copier.is_exact))
    }

    pub fn list_files(self, files: &dyn Files, wanted: ListedFile) -> Vec<String> {
        let kind = |path: &str| match FileKind::of(path) {
            _ if is_test(path) => None,
            Some(FileKind::Scene) => match self.vm.project().kind_of(path) {
                None => Some(ListedFile::Data),
                Some(kind) => (kind == FileKind::Scene && FileKind::by_location(path).is_some())
                    .then_some(ListedFile::Scene),
            },
            _ if has_extension(path, &["json", "csv", "tsv"]) => Some(ListedFile::Data),
            _ => (kind_by_extension(path) == Some(SpriteSheet::KIND)).then_some(ListedFile::Image),
        };
        files.list("").into_iter().filter(|path| kind(path) == Some(wanted)).collect()
    }
}

struct Copier<'a> {
    vm: &'a Vm,
    room: usize,
    is_exact: bool,
}

impl Copier<'_> {
    fn copy(&mut self, value: &Value, depth: usize) -> Option<Plain> {
        const MAX_DEPTH: usize = 64;
        self.room = self.room.checked_sub(1).filter(|_| depth < MAX_DEPTH)?;
        if let Some(items) = value.items() {
            items.map(|item| self.copy(&item, depth + 1)).collect::<Option<_>>().map(Plain::List)
        } else if let Some(entries) = value.entries() {
            let entries = entries.map(|(key, item)| {
                self.is_exact &= matches!(key, hotfoot_script::Key::Text(_));
                Some((key.to_string().into(), self.copy(&item, depth + 1)?))
            });
            entries.collect::<Option<_>>().map(Plain::Table)
        } else {
            to_plain(value).or_else(|| {
                self.is_exact = false;
                Some(self.vm.debug(value).as_str().into())
            })
        }
    }
}
