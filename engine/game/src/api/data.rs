//! Data files and folders, and the defaults of tunables that name a file or a node.

use hotfoot_script::api::Availability;
use hotfoot_script::{Api, Result, Text, Value, Vm};
use hotfoot_world::project_path;

use super::lists::ArrayOf;
use super::strings::{DataFile, FilePath, FolderPath};
use crate::host::HostAccess;
use crate::project::{LoadFailure, Project};

/// Reads from the project, whether a game is asking or a constant of a script that it is loading.
fn read(
    vm: &Vm,
    read: impl FnOnce(&mut Project) -> std::result::Result<Value, LoadFailure>,
) -> Result<Value> {
    Ok(match &mut *vm.script_host().loading.borrow_mut() {
        Some(project) => read(project)?,
        None => read(&mut vm.project())?,
    })
}

pub(super) fn declare(api: &mut Api) {
    api.section("Data files", Availability::Files);
    let help = "A TOML or JSON file as maps and arrays, a CSV file as an array of maps by its header, or any other as a string.";
    api.function("data(file)", help, |vm: &Vm, file: DataFile| read(vm, |project| project.data(&file)));
    let help = "The paths of the files directly in a folder, sorted.";
    api.function("files(folder)", help, |vm: &Vm, folder: FolderPath| {
        read(vm, |project| project.listing(&folder)).map(ArrayOf::<Text>::new)
    });

    api.section("Data files", Availability::Constants);
    let help = "The path of a file, or `\"\"` for none. As a tunable's default, it has each path that is set checked.";
    api.function(
        "file(path)",
        help,
        |_: &Vm, path: FilePath| {
            if path.is_empty() { Ok(String::new()) } else { project_path(&path) }
        },
    );
    let help =
        "As a tunable's default, it makes the tunable read as the node at the path that is set, or `()`.";
    api.function("node_path(path)", help, |_: &Vm, path: Text| path);
}
