//! Follows docs/tutorial.md: it types each `sh` block, saves each file, and expects each `text` block in the output.

use super::*;
use crate::docs::merge;
use crate::support::{hotfoot, repository};

/// Added to whatever would open a window.
const BRIEFLY: [&str; 3] = ["--headless", "--ticks", "60"];

struct Reader {
    folder: PathBuf,
    last: Option<Ended>,
}

impl Reader {
    fn type_line(&mut self, line: &str) {
        let words: Vec<_> = line.split(" #").next().unwrap().split_whitespace().collect();
        let command = match words[..] {
            ["cd", folder] => return self.folder.push(folder),
            ["hotfoot", "run"] => hotfoot(&self.folder, &[&["run"][..], &BRIEFLY].concat()),
            ["hotfoot", "export", "-o", file] => {
                hotfoot(&self.folder, &["export", "-o", &format!("{file}{EXE_SUFFIX}")])
            }
            ["hotfoot", ref rest @ ..] => hotfoot(&self.folder, rest),
            [game] => with_program(&self.folder.join(game), &hotfoot(&self.folder, &BRIEFLY)),
            _ => panic!("the tutorial's `{line}` cannot be followed"),
        };
        let ended = Live::start(command).end().expect_code(0);
        assert_eq!(ended.stderr, "", "{line}");
        self.last = Some(ended);
    }

    /// A block of project.toml has only what to add to it.
    fn save(&self, block: &str) {
        let name = block.lines().next().unwrap().trim_start_matches(['/', '#', ' ']);
        let (file, mut contents) = (self.folder.join(name), block.to_owned());
        if name == "project.toml" {
            let mut settings = fs::read_to_string(&file).unwrap().parse().unwrap();
            merge(&mut settings, block.parse().unwrap());
            contents = settings.to_string();
        }
        fs::write(file, contents).unwrap();
    }
}

#[test]
fn the_tutorial_leads_to_a_game_that_runs() {
    let page = fs::read_to_string(repository().join("docs/tutorial.md")).unwrap().replace('\r', "");
    let home = tempfile::tempdir().unwrap();
    let mut reader = Reader { folder: home.path().into(), last: None };
    for fenced in page.split("```").skip(1).step_by(2) {
        match fenced.split_once('\n').unwrap() {
            ("sh", block) => block.lines().for_each(|line| reader.type_line(line)),
            ("rhai" | "toml", block) => reader.save(block),
            ("text", block) => {
                assert!(reader.last.as_ref().unwrap().stdout.contains(block), "{:?}", reader.last)
            }
            (language, _) => panic!("a block of `{language}` cannot be followed"),
        }
    }
    assert!(reader.folder.join(format!("dist/coins{EXE_SUFFIX}")).is_file());
}
