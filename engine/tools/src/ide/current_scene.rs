//! Infers which scenes the `scene` global is likely to be, from the scenes that scripts change to.

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

use hotfoot_game::project::facts::{Fact, file_name};
use hotfoot_game::project::lexer::Token::{Symbol, Text, Word};
use hotfoot_game::project::{FileKind, is_test};
use hotfoot_world::project_path;

use super::lookup::Lookup;
use super::outline::ScriptOutline;
use crate::infer::nodes::NodeSet;

impl Lookup<'_> {
    /// The strings that these tokens pass to `function` as its first argument, each with its token.
    pub fn string_arguments(
        &mut self,
        script: &ScriptOutline,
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

    /// The paths that the game's scripts give to a function.
    fn path_arguments(&mut self, function: &str) -> BTreeSet<String> {
        let mut paths = BTreeSet::new();
        for script in self.all_scripts() {
            let given = self.string_arguments(&script, 0..script.last(), function);
            paths.extend(given.iter().filter_map(|(path, _)| project_path(path).ok()));
        }
        paths
    }

    /// The type of `scene`: the scene that a test has loaded, else those that lead to the script, else all played ones.
    pub fn scene(&mut self, script: &ScriptOutline, at: usize) -> Rc<NodeSet> {
        let start = script.declarations.iter().map(|it| it.start).take_while(|&start| start < at).last();
        let loaded = self.string_arguments(script, start.unwrap_or(at)..at, "load_scene").pop();
        let key = loaded.as_ref().map_or(script.source.path(), |(path, _)| path).to_owned();
        if let Some(cached) = self.scenes.get(&key) {
            return cached.clone();
        }
        let paths = if loaded.is_some() { [key.clone()].into() } else { self.enclosing_scenes(&key) };
        let mut nodes = NodeSet::default();
        paths.iter().filter_map(|path| self.resolver().scene_root(path)).for_each(|root| nodes.add(root));
        let nodes = if nodes.types == 0 { NodeSet::any() } else { nodes };
        self.scenes.entry(key).or_insert(Rc::new(nodes)).clone()
    }

    /// Follows references and imports backwards from the script, up to the top-level scenes.
    fn enclosing_scenes(&mut self, script: &str) -> BTreeSet<String> {
        let (mut played, instantiated) =
            (self.path_arguments("change_scene"), self.path_arguments("instantiate"));
        played.extend(self.project.settings.game.main_scene.iter().map(|scene| scene.path.clone()));
        let is_scene = |path: &str| FileKind::of(path) == Some(FileKind::Scene);
        let autoloads = self.project.settings.autoloads.iter().map(|autoload| autoload.file.path.clone());
        let parts: BTreeSet<_> = autoloads.chain(instantiated).collect();
        let (mut found, mut seen, mut waiting) = (BTreeSet::new(), BTreeSet::new(), vec![Rc::from(script)]);
        while let Some(path) = waiting.pop() {
            if !seen.insert(Rc::clone(&path)) || is_test(&path) {
                continue;
            }
            let users =
                [Fact::Names, Fact::Imports].map(|fact| self.project.files_where(fact, file_name(&path)));
            let users = users.concat();
            let is_part = parts.contains(&*path) || users.iter().any(|user| is_scene(user));
            // A scene whose path a script only passes on may be either played or instantiated.
            let is_played = played.contains(&*path);
            found.extend((is_played || (is_scene(&path) && !is_part)).then(|| path.to_string()));
            waiting.extend(users.into_iter().filter(|_| !is_played));
        }
        if found.is_empty() { played } else { found }
    }
}
