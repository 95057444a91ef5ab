//! What the player asks of the page round it. The other side is `page.js`, which `hotfoot export` writes.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = console)]
extern "C" {
    #[wasm_bindgen(js_name = log)]
    pub fn print(line: &str);
    pub fn warn(line: &str);
}

#[wasm_bindgen(js_namespace = Math)]
extern "C" {
    pub fn random() -> f64;
}

#[wasm_bindgen(js_namespace = page)]
extern "C" {
    pub fn canvas() -> web_sys::HtmlCanvasElement;
    /// The game's bundle. The page then lets go of it.
    #[wasm_bindgen(js_name = takeGame)]
    pub fn take_game() -> Vec<u8>;
    /// The counterpart of a command-line option.
    pub fn option(name: &str) -> Option<String>;

    /// Covers the game with a sentence.
    pub fn end(has_succeeded: bool, sentence: &str);
    /// Shows a sentence over the game for a while.
    pub fn notice(sentence: &str);
    #[wasm_bindgen(js_name = showText)]
    pub fn show_text(text: &str);
    /// `false` if the browser has blocked it.
    #[wasm_bindgen(js_name = openTab)]
    fn open_tab(address: &str) -> bool;

    #[wasm_bindgen(js_name = isContextLost)]
    pub fn is_context_lost() -> bool;
    /// Whether the WebGL context is lost, or has been since the last call.
    #[wasm_bindgen(js_name = takeContextLoss)]
    pub fn take_context_loss() -> bool;

    #[wasm_bindgen(js_name = sampleRate)]
    pub fn sample_rate() -> u32;
    /// How many frames of sound would keep the output from running dry.
    #[wasm_bindgen(js_name = framesWanted)]
    pub fn frames_wanted() -> usize;
    /// Queues interleaved stereo samples.
    #[wasm_bindgen(js_name = queueSound)]
    pub fn queue_sound(samples: &[f32]);

    /// These throw a string where the browser refuses.
    #[wasm_bindgen(catch)]
    pub fn load(key: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(catch)]
    pub fn store(key: &str, text: &str) -> Result<(), JsValue>;
}

pub fn open_address(address: &str) -> Result<(), &'static str> {
    open_tab(address).then_some(()).ok_or("a new tab was blocked")
}

#[wasm_bindgen(js_namespace = typing)]
extern "C" {
    /// Brings up the system's keyboard or input method for a caret, which is given in the canvas's pixels.
    #[wasm_bindgen(js_name = start)]
    pub fn type_at(x: f64, y: f64, height: f64, selection: &str);
    #[wasm_bindgen(js_name = stop)]
    pub fn stop_typing();
    /// What the input method is composing. The key `Process` announces each change.
    pub fn composition() -> String;
}
