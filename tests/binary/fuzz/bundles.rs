//! The files of an exported game, with a valid checksum over a damaged index or damaged contents.

use std::io::Cursor;

use hotfoot_assets::{Bundle, Files, MAX_TEXT_BYTES};

use crate::support::{TestRng, every_kind, fuzz, project_in_memory};

/// The header's numbers: its magic, its offset, the runtime's length, and then those that are computed here.
const FIXED_FIELDS: usize = 3 * size_of::<u64>();
const HEADER: usize = 2 * FIXED_FIELDS;

fn damage(bundle: &[u8], rng: &mut TestRng) -> Vec<u8> {
    let contents_length = u64::from_le_bytes(*bundle[FIXED_FIELDS..].first_chunk().unwrap());
    let (contents, index) = bundle[HEADER..].split_at(contents_length as usize);
    let (contents, index) = match rng.below(6) {
        0 => return [&rng.damage_bytes(&bundle[..HEADER]), &bundle[HEADER..]].concat(),
        1 | 2 => (rng.damage_bytes(contents), index.to_vec()),
        _ => (contents.to_vec(), rng.damage_bytes(index)),
    };
    let body = [&contents[..], &index].concat();
    let fields = [contents.len() as u64, index.len() as u64, crc32fast::hash(&body).into()];
    [&bundle[..FIXED_FIELDS], fields.map(u64::to_le_bytes).as_flattened(), &body].concat()
}

#[test]
fn each_file_is_read_or_named_in_an_error() {
    fuzz(|fuzzer| {
        let (files, mut whole) = (project_in_memory(&every_kind()), Cursor::new(Vec::new()));
        let paths = files.list("");
        Bundle::write(&mut whole, &[], &files, &paths).unwrap();
        fuzzer.run("bundles", 500, |case| {
            let bytes = damage(whole.get_ref(), &mut case.rng);
            case.show(&bytes);
            let opened =
                Bundle::from_bytes(bytes).inspect_err(|why| assert!(why.contains("damaged"), "{why}"));
            let Ok(bundle) = opened else { return false };
            let asked = [bundle.list(""), bundle.list("assets"), vec![case.rng.pick(&paths)]].concat();
            let errors = asked.iter().filter_map(|path| bundle.read_at_most(path, MAX_TEXT_BYTES).err());
            errors.inspect(|why| assert!(why.contains('`') || why.contains("path"), "{why}")).count() == 0
        });
    });
}
