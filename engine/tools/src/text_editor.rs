//! Opens a place in the user's editor. No shell is involved, so a path is always one argument, whatever it holds.

use std::path::Path;
use std::process::{Command, Stdio};

use hotfoot_assets::Folder;
use hotfoot_problem::Place;

const SETTING: &str = "HOTFOOT_EDITOR";
const FILE: &str = "{file}";

/// Editors that have a window of their own, by their commands, and how each is told a place.
const KNOWN: [(&[&str], &str); 6] = [
    (&["code", "code-insiders", "codium", "cursor"], "--goto {file}:{line}:{column}"),
    (&["zed", "zeditor", "subl"], "{file}:{line}:{column}"),
    (&["idea", "rustrover", "clion", "kate", "kwrite"], "--line {line} --column {column} {file}"),
    (&["emacs", "emacsclient", "gedit"], "+{line}:{column} {file}"),
    (&["gvim", "mvim"], "+{line} {file}"),
    (&["notepad++"], "-n{line} -c{column} {file}"),
];

fn words(command: &str) -> Option<Vec<String>> {
    // On Windows a backslash is part of a path.
    let command = if cfg!(windows) { command.replace('\\', "/") } else { command.to_owned() };
    shlex::split(&command).filter(|words| !words.is_empty())
}

/// With the arguments for a place, if it is a known editor.
fn completed(mut command: Vec<String>) -> Option<Vec<String>> {
    let name = Path::new(&command[0]).file_stem()?.to_str()?.to_lowercase();
    let (_, arguments) = KNOWN.iter().find(|(names, _)| names.contains(&&*name))?;
    command.extend(arguments.split(' ').map(str::to_owned));
    Some(command)
}

/// The editor's command, with placeholders. `None` leaves the choice to the system.
fn template(variable: impl Fn(&str) -> Option<String>) -> Result<Option<Vec<String>>, String> {
    let Some(chosen) = variable(SETTING).filter(|it| !it.trim().is_empty()) else {
        // Any other may need a terminal, and the game is using that.
        let in_vs_code = variable("TERM_PROGRAM").filter(|it| it == "vscode").map(|_| "code".to_owned());
        let candidates = [variable("VISUAL"), variable("EDITOR"), in_vs_code];
        return Ok(candidates.iter().flatten().find_map(|command| completed(words(command)?)));
    };
    let command = words(&chosen).ok_or(format!("{SETTING} is not a command: check its quotes"))?;
    Ok(Some(match command.iter().any(|word| word.contains(FILE)) {
        true => command,
        false => completed(command.clone()).unwrap_or([command, vec![FILE.to_owned()]].concat()),
    }))
}

/// The file goes in last, so that nothing in its name is taken for a placeholder.
fn fill(word: &str, file: &str, place: &Place) -> String {
    word.replace("{line}", &place.line().to_string())
        .replace("{column}", &place.column().to_string())
        .replace(FILE, file)
}

pub fn open(folder: &Folder, place: &Place) -> Result<(), String> {
    let path = place.source().path();
    // An absolute path cannot look like an option.
    let file = std::path::absolute(folder.on_disk(path)).ok().filter(|file| file.is_file());
    let file = file.ok_or_else(|| format!("there is no file `{path}`"))?;
    let Some(command) = template(|name| std::env::var(name).ok())? else {
        return open::that_detached(&file)
            .map_err(|why| format!("cannot open `{path}`: {why}. Set {SETTING}"));
    };
    let arguments: Vec<_> =
        command[1..].iter().map(|word| fill(word, &file.to_string_lossy(), place)).collect();
    let spawn = |program: &str| {
        Command::new(program).args(&arguments).stdin(Stdio::null()).stdout(Stdio::null()).spawn()
    };
    let program = &command[0];
    // On Windows, `code` and its like are batch files.
    let child =
        spawn(program).or_else(|why| if cfg!(windows) { spawn(&format!("{program}.cmd")) } else { Err(why) });
    let mut child = child.map_err(|why| format!("cannot start the editor `{program}`: {why}"))?;
    std::thread::spawn(move || child.wait());
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn command(variables: &[(&str, &str)], file: &str) -> Option<Vec<String>> {
        let place = hotfoot_problem::Source::new("a.rhai", "\n  here").word_at(2, 3);
        let variable = |name: &str| variables.iter().find(|it| it.0 == name).map(|it| it.1.to_owned());
        Some(template(variable).unwrap()?.iter().map(|word| fill(word, file, &place)).collect())
    }

    #[test]
    fn a_path_stays_one_argument_whatever_it_holds() {
        let file = "/a b/$(c); 'd' {line}.rhai";
        let chosen = command(&[(SETTING, "'my editor' +{line} {file}"), ("VISUAL", "code")], file);
        assert_eq!(chosen.unwrap(), ["my editor", "+2", file]);
        assert_eq!(command(&[(SETTING, "other -n")], file).unwrap(), ["other", "-n", file]);
    }

    #[test]
    fn of_the_usual_variables_only_an_editor_with_a_window_is_taken() {
        let found = command(&[("VISUAL", "nano"), ("EDITOR", "/opt/Code.exe -r")], "/a.rhai");
        assert_eq!(found.unwrap(), ["/opt/Code.exe", "-r", "--goto", "/a.rhai:2:3"]);
        assert_eq!(command(&[("EDITOR", "vim")], "/a.rhai"), None);
        assert!(template(|_| Some("\"open".to_owned())).is_err());
    }
}
