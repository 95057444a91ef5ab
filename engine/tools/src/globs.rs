//! The globs of `[export]`, which match as those of `.gitignore` do.

use globset::{GlobBuilder, GlobMatcher};
use hotfoot_problem::Problem;
use hotfoot_world::settings::Glob;

#[derive(Clone)]
pub(crate) struct Globs(Vec<(GlobMatcher, Glob)>);

fn compile(written: &str) -> Result<GlobMatcher, globset::Error> {
    let pattern = written.replace('\\', "/");
    let pattern = pattern.trim_end_matches('/');
    let from_root = match pattern.contains('/') {
        true => pattern.trim_start_matches("./").trim_start_matches('/').to_owned(),
        false => format!("**/{pattern}"),
    };
    Ok(GlobBuilder::new(&from_root).literal_separator(true).build()?.compile_matcher())
}

/// A glob that matches a folder matches everything in it.
fn matches_path_or_folder(matcher: &GlobMatcher, path: &str) -> bool {
    matcher.is_match(path) || path.match_indices('/').any(|(end, _)| matcher.is_match(&path[..end]))
}

impl Globs {
    /// Compiles the valid globs, and returns a problem for each invalid one.
    pub fn new(globs: &[Glob]) -> (Self, Vec<Problem>) {
        /// In bytes: longer than a path on any system, and too short to overload the matcher.
        const MAX_LEN: usize = 1024;
        let (mut valid, mut problems) = (Vec::new(), Vec::new());
        for glob in globs {
            let compiled = match glob.pattern.len() {
                0 => Err("it is empty".to_owned()),
                1..=MAX_LEN => compile(&glob.pattern).map_err(|why| why.kind().to_string()),
                _ => Err(format!("it is longer than {MAX_LEN} bytes")),
            };
            match compiled {
                Ok(matcher) => valid.push((matcher, glob.clone())),
                Err(why) => {
                    problems.push(Problem::error(glob.place.clone(), format!("this is no glob: {why}")))
                }
            }
        }
        (Self(valid), problems)
    }

    pub fn matches(&self, path: &str) -> bool {
        self.0.iter().any(|(matcher, _)| matches_path_or_folder(matcher, path))
    }

    /// A warning for each glob that matches none of the paths.
    pub fn unmatched(&self, paths: &[String]) -> Vec<Problem> {
        let unmatched = self
            .0
            .iter()
            .filter(|(matcher, _)| !paths.iter().any(|path| matches_path_or_folder(matcher, path)));
        let warning = |(_, Glob { pattern, place }): &(_, Glob)| {
            Problem::warning(place.clone(), format!("`{pattern}` matches no file that could be exported"))
        };
        unmatched.map(warning).collect()
    }
}

#[test]
fn globs_match_as_in_gitignore() {
    for (glob, path, is_match) in [
        ("*.txt", "docs/deep/a.txt", true),
        ("/*.txt", "docs/a.txt", false),
        ("./*.txt", "a.txt", true),
        ("levels/*.toml", "levels/old/a.toml", false),
        ("levels/**/*.toml", "levels/old/a.toml", true),
        ("assets/old/", "assets/old/a/b.png", true),
        ("assets/old", "assets/older.png", false),
        ("assets\\*.{png,jpg}", "assets/a.jpg", true),
    ] {
        assert_eq!(matches_path_or_folder(&compile(glob).unwrap(), path), is_match, "{glob} on {path}");
    }
}
