//! Tests that drive the real `hotfoot` binary, on real files and under a real X server.

mod commands;
mod damage;
mod debugging;
#[cfg(target_os = "linux")]
mod desktop;
mod docs;
mod editing;
mod editors;
mod fuzz;
mod games;
#[cfg(target_os = "linux")]
mod inspector;
#[cfg(target_os = "linux")]
mod interrupts;
mod languages;
mod maps;
#[cfg(target_os = "linux")]
mod platforms;
mod recordings;
mod reference;
mod reloading;
mod rewinding;
mod saving;
mod scene_mistakes;
mod scripts;
mod shipping;
mod soak;
mod sound;
mod support;
mod text;
#[cfg(target_os = "linux")]
mod typing;
mod visuals;
#[cfg(target_os = "linux")]
mod window;
