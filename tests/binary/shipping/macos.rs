//! The macOS app. Its layout follows Apple's "Placing content in a bundle".

use std::collections::BTreeMap;
use std::io::Read;

use hotfoot_assets::Image;
use quick_xml::events::Event;

use super::*;

const APP: &str = "Tom & <Jerry> 1 2.app/Contents";

/// The keys of a property list, with their texts.
fn entries(list: &[u8]) -> BTreeMap<String, String> {
    let (mut reader, mut texts) = (quick_xml::Reader::from_reader(list), Vec::new());
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) if [&b"key"[..], b"string"].contains(&tag.name().as_ref()) => {
                let raw = reader.read_text(tag.name()).unwrap();
                texts.push(quick_xml::escape::unescape(&raw.decode().unwrap()).unwrap().into_owned());
            }
            Event::Empty(tag) => texts.push(String::from_utf8_lossy(tag.name().as_ref()).into_owned()),
            Event::Eof => return texts.chunks(2).map(|pair| (pair[0].clone(), pair[1].clone())).collect(),
            _ => {}
        }
    }
}

#[test]
fn an_app_has_only_its_program_among_the_code_and_its_game_among_the_resources() {
    let project = Project::with_script("fn ready() { print(\"in an app\"); quit(); }");
    let settings = "name = \"Tom & <Jerry> 1/2\"\nid = \"com.example.tom_jerry\"\nversion = \"1.4\"\nicon = \"icon.png\"";
    project.write("project.toml", settings_with(settings));
    project.write("icon.png", Image::from_fn(8, 8, |_, _| [0, 255, 0, 255]).encode_png());
    let player = [&[0xcf, 0xfa, 0xed, 0xfe], writing::STAMP.as_bytes()].concat();
    project.write(".player", &player);
    let export =
        |output| project.run(&["export", "--platform", "macos", "--runtime", ".player", "-o", output]);
    assert!(export("game").expect_code(1).stderr.contains("-o game.zip"));
    assert_eq!(export("game.zip").expect_code(0), export("game.zip"));

    let mut zip = zip::ZipArchive::new(fs::File::open(project.path("game.zip")).unwrap()).unwrap();
    assert_eq!(zip.len(), 5);
    let mut read = |path: &str, mode| {
        let (mut file, mut bytes) = (zip.by_name(&format!("{APP}/{path}")).unwrap(), Vec::new());
        assert_eq!(file.unix_mode().unwrap() & 0o777, mode, "{path}");
        file.read_to_end(&mut bytes).map(|_| bytes).unwrap()
    };
    let info = entries(&read("Info.plist", 0o644));
    let keys = ["Name", "Identifier", "ShortVersionString", "PackageType"];
    assert_eq!(
        keys.map(|key| &*info[&format!("CFBundle{key}")]),
        ["Tom & <Jerry> 1/2", "com.example.tom-jerry", "1.4.0", "APPL"]
    );
    assert_eq!(read(&format!("MacOS/{}", info["CFBundleExecutable"]), 0o755), player);
    let icons =
        icns::IconFamily::read(&*read(&format!("Resources/{}", info["CFBundleIconFile"]), 0o644)).unwrap();
    assert_eq!(icons.available_icons().len(), 6);
    let entitlements = entries(&read("Resources/entitlements.plist", 0o644));
    assert_eq!(entitlements["com.apple.security.cs.allow-unsigned-executable-memory"], "true");

    // This system's player finds its game in the same way.
    project.write(".app/Contents/Resources/game.pack", read("Resources/game.pack", 0o644));
    let program = project.path(&format!(".app/Contents/MacOS/game{EXE_SUFFIX}"));
    fs::create_dir_all(program.parent().unwrap()).unwrap();
    fs::copy(env!("CARGO_BIN_EXE_hotfoot-player"), &program).unwrap();
    let ended = Live::start(with_program(&program, &project.command(&["--headless"]))).end();
    assert_eq!(ended.expect_code(0).stdout, "in an app\n");
}
