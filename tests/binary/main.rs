//! Tests that drive the real `hotfoot` binary, on real files and under a real X server.

mod docs;
mod games;
mod maps;
mod reference;
mod saving;
mod scripts;
mod sound;
mod support;
