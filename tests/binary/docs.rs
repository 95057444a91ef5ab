//! Every `rhai`, `toml`, `wgsl` and `xml` block in README.md and docs/ is checked, and run, by the real binary. The Rust in
//! ARCHITECTURE.md is quoted from the engine.
//!
//! A page's blocks form one project, on top of the sample game. A line `<!-- examples: tests/games/maps -->`
//! in the page puts them on top of that project instead.
//!
//! - A block whose first line is a comment with only a path, `// scripts/coin.rhai`, is that file. One outside
//!   the project, `# ~/.config/editor.toml`, need only be TOML. One that the page gives to `data`, `animations`
//!   or `theme` is no scene.
//! - Any other TOML block is merged into `project.toml` if it has only that file's sections, or else is a scene.
//! - Any other Rhai block is a test file if it has a `fn test_`, or a script if it has another `fn`, `export` or
//!   `import`, or else the body of `update(dt)`. Such a fragment may use variables that it does not declare, and
//!   is then not run. Scripts without a name run on the main scene's `Player`, until they need a child, a field or
//!   a type that it does not have.
//! - A file that a block names and nothing provides is empty if it is a script or a scene. For any other, the
//!   repository's first file with the same ending stands in.
//!
//! `HOTFOOT_PAGE=docs/input.md` tests one page.

use std::fs;

use hotfoot_assets::{Files, Folder};
use toml::{Table, Value};

use crate::support::{Ended, Project, repository};

const SECTIONS: [&str; 8] = ["links", "game", "window", "physics", "input", "players", "autoload", "export"];
/// What a script without a name may lack on the node that it is tried on.
const LACKS: [&str; 4] = [
    "has no property, field or child",
    "comes only from a node of the type",
    "needs a node of type",
    "`()` has no",
];
const TICKS: &str = "30";

struct Block {
    /// `rhai`, `toml`, `wgsl` or `xml`.
    language: String,
    line: usize,
    text: String,
}

impl Block {
    fn all_in(page: &str) -> Vec<Self> {
        let (mut blocks, mut lines) = (Vec::new(), page.lines().zip(1..));
        while let Some((fence, line)) = lines.find(|(text, _)| text.trim_start().starts_with("```")) {
            let body = lines.by_ref().map(|(text, _)| text).take_while(|text| text.trim() != "```");
            let text = body.flat_map(|text| [text, "\n"]).collect();
            if let language @ ("rhai" | "toml" | "wgsl" | "xml") = &fence.trim()[3..] {
                blocks.push(Self { language: language.to_owned(), line, text });
            }
        }
        blocks
    }

    fn name(&self) -> Option<&str> {
        if self.language == "xml" {
            return self.text.lines().next()?.strip_prefix("<!-- ")?.strip_suffix(" -->");
        }
        let comment = if self.language == "toml" { "#" } else { "//" };
        let name = self.text.lines().next()?.strip_prefix(comment)?.trim();
        (name.ends_with(&format!(".{}", self.language)) && !name.contains(' ')).then_some(name)
    }

    fn has_line(&self, starts: &[&str]) -> bool {
        self.text.lines().any(|line| starts.iter().any(|start| line.starts_with(start)))
    }

    fn table(&self) -> Result<Table, String> {
        self.text.parse().map_err(|why| format!("the block at line {} is not TOML: {why}", self.line))
    }

    fn quoted_files(&self) -> impl Iterator<Item = &str> {
        let is_file = |text: &&str| {
            text.starts_with(char::is_alphabetic)
                && text.rsplit_once('/').is_some_and(|(_, name)| name.contains('.'))
                && !text.contains([' ', '*', ':', '$'])
        };
        self.text.lines().flat_map(|line| line.split('"').skip(1).step_by(2)).filter(is_file)
    }
}

pub fn merge(into: &mut Table, from: Table) {
    for (key, value) in from {
        match (into.get_mut(&key), value) {
            (Some(Value::Table(into)), Value::Table(from)) => merge(into, from),
            (_, value) => drop(into.insert(key, value)),
        }
    }
}

fn stand_in(path: &str) -> Vec<u8> {
    let ending = &path[path.rfind('.').unwrap()..];
    let folders = ["assets", "tests/games", "templates"].map(|folder| repository().join(folder));
    let games = folders.iter().flat_map(|folder| fs::read_dir(folder).into_iter().flatten().flatten());
    let first_in = |folder: Folder| {
        let found = folder.list("").into_iter().find(|other| other.ends_with(ending))?;
        folder.read(&found).ok()
    };
    match ending {
        ".rhai" | ".toml" => Vec::new(),
        _ => {
            let mut games: Vec<_> = games.map(|entry| entry.path()).collect();
            games.sort();
            let found = games.iter().filter_map(|game| Folder::open(game).ok()).find_map(first_in);
            found.unwrap_or_else(|| panic!("no {ending} file can stand in for {path}"))
        }
    }
}

fn expect_no_problem(ended: Ended) -> Result<(), String> {
    let is_clean = ended.code == Some(0) && ended.stderr.is_empty();
    if is_clean { Ok(()) } else { Err(ended.stdout + ended.stderr.as_str()) }
}

/// A page as a project.
struct Examples {
    project: Project,
    settings: Table,
    scenes: Vec<String>,
    scripts: Vec<String>,
    fragments: Vec<(String, String)>,
    tests: Vec<String>,
}

impl Examples {
    fn of(page: &str) -> Result<Self, String> {
        let base = page.lines().find_map(|line| line.strip_prefix("<!-- examples: ")?.strip_suffix(" -->"));
        let project = Project::copy_of(&repository().join(base.unwrap_or_default()));
        let settings = project.read("project.toml").parse().unwrap();
        let mut examples =
            Self { project, settings, scenes: vec![], scripts: vec![], fragments: vec![], tests: vec![] };
        let blocks = Block::all_in(page);
        blocks.iter().try_for_each(|block| examples.add(block, page))?;
        examples.project.write("project.toml", examples.settings.to_string());
        for path in blocks.iter().flat_map(Block::quoted_files) {
            if !examples.project.path(path).exists() {
                examples.project.write(path, stand_in(path));
            }
        }
        Ok(examples)
    }

    fn add(&mut self, block: &Block, page: &str) -> Result<(), String> {
        let (name, line) = (block.name(), block.line);
        let named = |otherwise| name.map_or(otherwise, str::to_owned);
        let (list, path) = if block.language == "wgsl" {
            (None, named(format!("assets/line_{line}.wgsl")))
        } else if block.language == "xml" {
            (None, named(format!("assets/line_{line}.tsx")))
        } else if block.language == "toml" {
            let table = block.table()?;
            if name.is_some_and(|name| name.starts_with(['~', '/', '.'])) {
                return Ok(());
            } else if name == Some("project.toml") || table.keys().all(|key| SECTIONS.contains(&key.as_str()))
            {
                merge(&mut self.settings, table);
                return Ok(());
            }
            let is_data = name.is_some_and(|name| {
                [format!("data({name:?})"), format!("theme = {name:?}"), format!("animations = {name:?}")]
                    .iter()
                    .any(|mention| page.contains(mention))
            });
            ((!is_data).then_some(&mut self.scenes), named(format!("assets/line_{line}.toml")))
        } else if block.has_line(&["fn test_"]) {
            (Some(&mut self.tests), named(format!("tests/line_{line}.rhai")))
        } else if name.is_some() || block.has_line(&["fn ", "export ", "import "]) {
            (name.is_none().then_some(&mut self.scripts), named(format!("scripts/line_{line}.rhai")))
        } else {
            self.fragments.push((format!("scripts/line_{line}.rhai"), block.text.clone()));
            return Ok(());
        };
        self.project.write(&path, &block.text);
        list.into_iter().for_each(|list| list.push(path.clone()));
        Ok(())
    }

    /// Makes a script of each fragment. The variables that it does not declare become parameters.
    fn wrap_fragments(&mut self) {
        for (path, text) in &self.fragments {
            self.project.write(path, format!("fn update(dt) {{\n{text}}}\n"));
        }
        let report = self.project.run(&["check"]).stderr;
        for (path, text) in &self.fragments {
            let problems = report.split(": unknown name `").skip(1);
            let own =
                problems.filter(|problem| problem.lines().nth(1).is_some_and(|place| place.contains(path)));
            let mut unknown: Vec<_> = own.filter_map(|problem| problem.split('`').next()).collect();
            unknown.retain(|name| name.starts_with(char::is_lowercase));
            unknown.sort_unstable();
            unknown.dedup();
            if unknown.is_empty() {
                self.scripts.push(path.clone());
            } else {
                self.project.write(path, format!("fn example(dt, {}) {{\n{text}}}\n", unknown.join(", ")));
            }
        }
    }

    fn play(&self, scene: &str) -> Ended {
        self.project.run(&["run", "--headless", "--seed", "0", "--ticks", TICKS, "--scene", scene])
    }

    fn test(mut self) -> Result<(), String> {
        self.wrap_fragments();
        expect_no_problem(self.project.run(&["check"]))?;
        let main_scene = self.settings["game"]["main_scene"].as_str().unwrap();
        for scene in self.scenes.iter().map(String::as_str).chain([main_scene]) {
            expect_no_problem(self.play(scene))?;
        }
        for file in &self.tests {
            expect_no_problem(self.project.run(&["test", "--filter", file]))?;
        }
        for script in &self.scripts {
            self.project
                .write("trial.toml", format!("scene = {main_scene:?}\n[Player]\nscript = {script:?}\n"));
            let ended = self.play("trial.toml");
            let lacks = LACKS.iter().any(|lack| ended.stderr.contains(lack));
            if !lacks || ended.stderr.contains("did you mean") {
                expect_no_problem(ended)?;
            }
        }
        Ok(())
    }
}

#[test]
fn the_examples_load_and_run() {
    let docs = fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages: Vec<_> = match std::env::var_os("HOTFOOT_PAGE") {
        Some(page) => vec![repository().join(page)],
        None => docs.chain(fs::read_dir(repository()).unwrap().map(|entry| entry.unwrap().path())).collect(),
    };
    let (mut tested, mut failures) = (0, Vec::new());
    for path in pages.iter().filter(|path| path.extension().is_some_and(|ending| ending == "md")) {
        let page = fs::read_to_string(path).unwrap();
        if !Block::all_in(&page).is_empty() {
            tested += 1;
            let failure = Examples::of(&page).and_then(Examples::test).err();
            failures.extend(failure.map(|why| format!("=== {}\n{why}", path.display())));
        }
    }
    assert!(tested > 0 && failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_wrong_example_is_found() {
    let test =
        |language, text| Examples::of(&format!("```{language}\n{text}\n```\n")).and_then(Examples::test);
    assert_eq!(test("rhai", "enemy.position += this.velocity * dt;"), Ok(()));
    for (language, text) in [
        ("rhai", "this.velocty.x = 1;"),
        ("rhai", "fn test_it() { assert(false); }"),
        ("toml", "[Hero]\ntype = \"Sprit\""),
        ("toml", "[window]\nsise = [1, 1]"),
    ] {
        assert!(test(language, text).is_err(), "{text}");
    }
}

#[test]
fn the_rust_in_the_recipes_is_quoted_from_the_engine() {
    let engine = Folder::open(repository().join("engine")).unwrap();
    let paths = engine.list("").into_iter().filter(|path| path.ends_with(".rs"));
    let source: String = paths.map(|path| String::from_utf8(engine.read(&path).unwrap()).unwrap()).collect();
    let page = fs::read_to_string(repository().join("ARCHITECTURE.md")).unwrap();
    let blocks = page.split("```rust").skip(1).filter_map(|rest| rest.split("```").next());
    let quoted: Vec<_> = blocks.flat_map(|block| block.trim().lines()).map(str::trim).collect();
    let missing: Vec<_> = quoted.iter().filter(|line| !source.contains(**line)).collect();
    assert!(!quoted.is_empty() && missing.is_empty(), "{missing:#?}");
}
