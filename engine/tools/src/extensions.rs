//! What the tools add to every game that they load: the static checks, and the functions of game tests.

use std::rc::Rc;

use hotfoot_game::Extensions;
use hotfoot_script::Api;

use crate::{check, test_api};

pub(crate) const TOOLS: Extensions = Extensions {
    api,
    check_script: check::script,
    check_scene: check::scene,
    check_settings: check::settings,
    thai_words: Some(crate::thai_words::thai_words),
};

thread_local! {
    static API: Rc<Api> = {
        let mut api = hotfoot_game::api::declare();
        test_api::declare(&mut api);
        Rc::new(api)
    };
}

pub(crate) fn api() -> Rc<Api> {
    API.with(Rc::clone)
}
