//! Fuzz tests: the sample's files, cut and spliced at random.

use std::path::Path;
use std::sync::Arc;

use hotfoot_assets::{Files, Folder, MemoryFiles};
use hotfoot_game::project::FileKind;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::{AnalysisHost, FILES, SETTINGS};
use crate::check_project;

const SCRAPS: [&str; 24] = [
    "", "", "", ".", "\"", "'", "`", "${", "#\"", "#{", "(", ")", "[", "]", "{", "}", "::", "|", "é🎮", "\\",
    "\n", " fn ", " let ", "/*",
];

struct Cutter(Pcg32);

impl Cutter {
    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    /// Replaces a range of the text, or all the rest, with a fragment. Also returns where the fragment ends.
    fn cut(&mut self, text: &str) -> (String, usize) {
        let start = text.floor_char_boundary(self.below(text.len() + 1));
        let length = [0, self.below(40), text.len()][self.below(3)];
        let scrap = SCRAPS[self.below(SCRAPS.len())];
        (
            [&text[..start], scrap, &text[text.floor_char_boundary(start + length)..]].concat(),
            start + scrap.len(),
        )
    }
}

#[test]
fn any_place_in_a_half_typed_file_can_be_asked_about() {
    let folder = Folder::open(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")).unwrap();
    let paths = ["assets", "scripts", "tests"].into_iter().flat_map(|name| folder.list(name));
    let paths = paths.chain([SETTINGS.to_owned()]).filter(|path| FileKind::by_location(path).is_some());
    let sources: Vec<_> = paths.map(|path| folder.source(&path).unwrap()).collect();
    let mut assistant =
        AnalysisHost::new(Arc::new(MemoryFiles::new(sources.iter().map(|it| (it.path(), it.text())))));
    let (mut cutter, mut offers, mut places) = (Cutter(Pcg32::seed_from_u64(1)), 0, 0);
    for _ in 0..1000 {
        let source = &sources[cutter.below(sources.len())];
        let (path, (text, cut)) = (source.path(), cutter.cut(source.text()));
        assistant.edit(path, &text);
        for offset in [cut, text.floor_char_boundary(cutter.below(text.len() + 1))] {
            if let Some(completions) = assistant.completions(path, offset) {
                let span = completions.span;
                assert!(
                    span.start <= offset && offset <= span.end && text.get(span).is_some(),
                    "{offset} in {text}"
                );
                offers += usize::from(!completions.choices.is_empty());
            }
            if let Some(meaning) = assistant.hover(path, offset) {
                assert!(text.get(meaning.span).is_some(), "{offset} in {text}");
                places += usize::from(meaning.entries[0].place.is_some());
            }
        }
        assistant.close(path);
    }
    assert!(offers > 300 && places > 30, "{offers} offers and {places} definitions");
}

#[test]
fn after_any_edits_the_problems_are_those_of_a_fresh_check() {
    const USER: &str = "import \"scripts/util\" as util;\nexport let speed = 2.0;\nfn ready() {\n\
        Game.add_points(util::wave(1)); scene.Hud.Score.text = Game.score; this.Feet.radius = 1;\n\
        this.instantiate(\"assets/slime.toml\", #{ health: 1 }).hurt(1); input.pressed(ACTION_JUMP); }";
    let mut originals = FILES[1..9].to_vec();
    originals[4].1 = USER;
    let files = MemoryFiles::new(FILES.iter().chain(&originals).copied());
    let mut assistant = AnalysisHost::new(Arc::new(files.clone()));
    assert_eq!(assistant.problems(), []);
    let (mut cutter, mut faulty) = (Cutter(Pcg32::seed_from_u64(2)), 0);
    for round in 0..300 {
        let (path, original) = originals[cutter.below(originals.len())];
        let (text, cut) = cutter.cut(original);
        match cutter.below(8) {
            0 => files.remove(path),
            1 | 2 => files.write(path, text),
            _ => files.write(path, original),
        }
        assistant.files_changed([path.to_owned()]);
        assistant.completions(path, cut);
        if cutter.below(3) > 0 {
            let problems = assistant.problems();
            assert_eq!(problems, check_project(Arc::new(files.clone())), "in round {round}");
            faulty += usize::from(!problems.is_empty());
        }
    }
    assert!(faulty > 50, "{faulty}");
}
