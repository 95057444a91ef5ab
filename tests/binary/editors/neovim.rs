//! A real editor, set up as the manual says.

use std::process::Command;

use crate::support::{Live, Project, repository};

const SCRIPT: &str = "// Vitesse de pointe.\nexport let speed = 2.0;\nfn ready() {\n    \
                      print(\"déjà 🎮\" + this.speed + this.sped);\n}\n";

#[test]
fn neovim_gets_a_diagnostic_a_completion_and_a_hover_after_accents() {
    let project = Project::with_script(SCRIPT);
    let page = std::fs::read_to_string(repository().join("docs/editors.md")).unwrap();
    let set_ups: Vec<_> =
        page.split("```lua").skip(1).map(|rest| rest.split_once("```").unwrap().0).collect();
    project.write(".init.lua", format!("if vim.lsp.enable then {} else {} end", set_ups[0], set_ups[1]));
    project.write(".test.lua", include_str!("neovim.lua"));

    let binary_folder = std::path::Path::new(env!("CARGO_BIN_EXE_hotfoot")).parent().unwrap();
    let mut command = Command::new("nvim");
    command.current_dir(project.root()).args(["--headless", "-n", "-i", "NONE", "-u", ".init.lua"]);
    command.args(["scripts/main.rhai", "-c", "luafile .test.lua", "-c", "cquit"]);
    command.env("PATH", format!("{}:{}", binary_folder.display(), std::env::var("PATH").unwrap()));
    for variable in ["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"] {
        command.env(variable, project.home());
    }
    let ended = Live::start(command).end().expect_code(0);
    let lines: Vec<_> = ended.stdout.lines().collect();
    let completed = "completed:     print(\"déjà 🎮\" + this.speed + this.speed);";
    assert_eq!(lines, ["underlined: sped", "hover: Vitesse de pointe.", completed, "problems left: 0"]);
}
