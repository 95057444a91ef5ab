//! Checks the markup in a scene's texts, and loads its images.

use hotfoot_problem::Problem;
use hotfoot_world::text::Markup;
use hotfoot_world::{Blueprint, SpriteSheet, Value, ValueType};

use crate::project::Project;

/// For one text. Each report quotes the whole text, so thousands would take a long time to print.
const MAX_PROBLEMS: usize = 20;

pub(super) fn check_markup(project: &mut Project, node: &Blueprint) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (_, setting) in node.properties().filter(|(property, _)| property.value_type == ValueType::Caption) {
        let Some(text) = setting.value.as_text().filter(|text| text.contains('[')) else { continue };
        let mut in_text = Vec::new();
        // Images are loaded in any case, as `markup` may be set afterwards.
        for path in Markup::images_in(text) {
            let failure = project.asset(SpriteSheet::KIND, &path).err();
            in_text
                .extend(failure.into_iter().flat_map(|failure| failure.into_problems(&setting.value_place)));
        }
        in_text.extend(Markup::problems_in(text, &setting.value_place));
        problems.extend(in_text.into_iter().take(MAX_PROBLEMS));
    }
    let has_markup = node.setting("markup").is_some_and(|setting| setting.value == Value::Bool(true));
    if has_markup { problems } else { Vec::new() }
}
