//! A macOS app in a zip file, laid out as Apple's "Placing content in a bundle" has it. The zip keeps the program
//! executable, whatever system writes it.

use std::io::{self, Seek, Write};

use hotfoot_player::shipped::GAME_IN_APP;
use hotfoot_player::slug::slug;
use quick_xml::escape::escape;

use super::archive;
use super::identity::Identity;

const ICON_SIDES: [u32; 6] = [16, 32, 128, 256, 512, 1024];
/// The first with Apple silicon, and so the oldest that Rust builds for there.
const OLDEST_SYSTEM: &str = "11.0";

/// `game` is a bundle of the game's files, with no runtime before it.
pub(super) fn write_app(
    to: impl Write + Seek,
    player: &[u8],
    game: &[u8],
    identity: &Identity,
) -> io::Result<()> {
    let (folder, program, icon) = (folder_name(&identity.name), slug(&identity.name), icon_file(identity)?);
    let info = info(identity, &program, icon.is_some());
    let entitlements =
        property_list("\t<key>com.apple.security.cs.allow-unsigned-executable-memory</key>\n\t<true/>\n");
    let files = [
        ("Info.plist", info.as_bytes()),
        (&format!("MacOS/{program}"), player),
        (GAME_IN_APP, game),
        ("Resources/entitlements.plist", entitlements.as_bytes()),
    ];
    let files = files.into_iter().chain(icon.as_deref().map(|icon| ("Resources/icon.icns", icon)));
    archive::write(
        to,
        files.map(|(path, contents)| {
            (format!("{folder}.app/Contents/{path}"), contents, path.starts_with("MacOS/"))
        }),
    )
}

/// The Finder shows it as the game's name. A dot at its start would hide it.
fn folder_name(name: &str) -> String {
    let plain = name.replace(['/', '\\', ':'], " ");
    let words: Vec<_> = plain.trim_start_matches(['.', ' ']).split_whitespace().collect();
    if words.is_empty() { "Game".to_owned() } else { words.join(" ") }
}

fn property_list(entries: &str) -> String {
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <!DOCTYPE plist PUBLIC \"-//Apple//DTD PLIST 1.0//EN\" \"http://www.apple.com/DTDs/PropertyList-1.0.dtd\">\n\
         <plist version=\"1.0\">\n<dict>\n{entries}</dict>\n</plist>\n"
    )
}

fn info(identity: &Identity, program: &str, has_icon: bool) -> String {
    let version = identity.numbers.map(|number| number.to_string()).join(".");
    let texts = [
        ("CFBundleDisplayName", &*identity.name),
        ("CFBundleExecutable", program),
        ("CFBundleIdentifier", &identity.bundle_id),
        ("CFBundleInfoDictionaryVersion", "6.0"),
        ("CFBundleName", &identity.name),
        ("CFBundlePackageType", "APPL"),
        ("CFBundleShortVersionString", &version),
        ("CFBundleVersion", &version),
        ("LSApplicationCategoryType", "public.app-category.games"),
        ("LSMinimumSystemVersion", OLDEST_SYSTEM),
    ];
    let texts = texts.into_iter().chain(has_icon.then_some(("CFBundleIconFile", "icon.icns")));
    let entry = |(key, text)| format!("\t<key>{key}</key>\n\t<string>{}</string>\n", escape(text));
    property_list(
        &(texts.map(entry).collect::<String>() + "\t<key>NSHighResolutionCapable</key>\n\t<true/>\n"),
    )
}

fn icon_file(identity: &Identity) -> io::Result<Option<Vec<u8>>> {
    let Some(icons) = identity.icons(ICON_SIDES) else { return Ok(None) };
    let (mut family, mut file) = (icns::IconFamily::new(), Vec::new());
    for icon in icons {
        let pixels = icon.rgba().to_vec();
        family.add_icon(&icns::Image::from_data(
            icns::PixelFormat::RGBA,
            icon.width(),
            icon.height(),
            pixels,
        )?)?;
    }
    family.write(&mut file).map(|()| Some(file))
}
