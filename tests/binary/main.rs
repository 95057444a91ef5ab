//! Tests that drive the real `hotfoot` binary, on real files and under a real X server.

mod games;
mod reference;
mod sound;
mod support;
