//! Which scenes `scene` is likely to be, going by those that scripts play.

use std::ops::Range;

use super::lookup::Lookup;
use super::outline::Outline;
use crate::check::nodes::Nodes;
use crate::project::facts::{Fact, file_name};
use crate::project::tokens::Token::{Symbol, Text, Word};

impl Lookup<'_> {
    /// The strings that these tokens give to a function as its first argument, each with its token.
    pub fn strings_given(
        &mut self,
        script: &Outline,
        tokens: Range<usize>,
        function: &str,
    ) -> Vec<(String, usize)> {
        let calls =
            tokens.filter(|&at| script.token(at) == Symbol(b'(') && script.behind(at) == [Word(function)]);
        let string = |at: usize| match script.token(at + 1) {
            Text(text) => Some((text.to_owned(), at + 1)),
            _ => Some((self.infer(script, script.items(at).into_iter().next()?).text()?.to_string(), at + 1)),
        };
        calls.filter_map(string).collect()
    }

    /// The scene that a test has loaded, else those that hold the script, else all that are played.
    pub fn scene(&mut self, script: &Outline, at: usize) -> Nodes {
        let start = script.declarations.iter().map(|it| it.start).take_while(|&start| start < at).last();
        let before = start.unwrap_or(at)..at;
        let loaded = self.strings_given(script, before, "load_scene").pop();
        let mut played: Vec<_> =
            self.project.settings.game.main_scene.iter().map(|it| it.path.clone()).collect();
        for other in self.all_scripts() {
            played.extend(
                self.strings_given(&other, 0..other.last(), "change_scene").into_iter().map(|it| it.0),
            );
        }
        played.sort();
        played.dedup();
        let mut nodes = Nodes::default();
        for spot in self.this(script).spots.iter().filter(|_| loaded.is_none()) {
            let root = std::iter::successors(Some(spot), |spot| spot.parent.as_ref()).last().unwrap_or(spot);
            let Some(file) = root.node.file() else { continue };
            let is_new = nodes.spots.iter().all(|known| known.node.file() != Some(file));
            if is_new
                && (played.iter().any(|path| **path == **file)
                    || self.project.files_where(Fact::Names, file_name(file)).is_empty())
            {
                nodes.add(root.clone());
            }
        }
        if nodes.types == 0 {
            let paths = loaded.map_or(played, |(path, _)| vec![path]);
            paths.iter().filter_map(|path| self.root(script, path)).for_each(|root| nodes.add(root));
        }
        if nodes.types == 0 { Nodes::any() } else { nodes }
    }
}
