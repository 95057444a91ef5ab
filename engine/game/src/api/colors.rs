//! The colour type: constructors, components and operators.

use std::any::Any;

use hotfoot_script::api::Availability;
use hotfoot_script::{Api, Kind, Kinds, Opaque, Param, Result, Value, Vm};
use hotfoot_world::{Color, StringKind};

use super::strings::ColorText;

/// A colour argument: a colour, or a string such as `"#rrggbb"`.
pub struct ColorArg(Value);

impl ColorArg {
    pub fn color(self) -> Result<Color> {
        match &self.0 {
            Value::Text(text) => Ok(text.parse::<Color>()?),
            other => Ok(*other.as_opaque().ok_or("expected a colour")?),
        }
    }
}

impl Param for ColorArg {
    const KINDS: Kinds = Kind::Text.only().with(Kind::Other);
    const ANNOTATION: Option<&'static dyn Any> = Some(&StringKind::Color);
    const REFINE: Option<fn(&Value) -> bool> =
        Some(|value| value.kind() == Kind::Text || value.as_opaque::<Color>().is_some());

    fn name() -> String {
        "color".to_owned()
    }

    fn from_value(value: Value) -> Option<Self> {
        Some(Self(value))
    }
}

fn each(a: Color, b: Color, combine: impl Fn(f64, f64) -> f64) -> Color {
    Color::new(combine(a.r, b.r), combine(a.g, b.g), combine(a.b, b.b), combine(a.a, b.a))
}

fn brightened(color: Color, factor: f64) -> Color {
    color * Color::new(factor, factor, factor, 1.0)
}

pub(super) fn declare(api: &mut Api) {
    api.section("Colours", Availability::Constants);
    let help =
        "A colour from `\"#rrggbb\"` or `\"#rrggbbaa\"`. That text also serves wherever a colour is taken.";
    api.function("color(text)", help, |_: &Vm, text: ColorText| text.parse::<Color>().map(Opaque));
    let help = "A colour from parts of 0 to 1, in sRGB. `*` tints it by another colour, or brightens it by a number.";
    api.function("color(r, g, b)", help, |_: &Vm, r: f64, g: f64, b: f64| Opaque(Color::new(r, g, b, 1.0)));
    api.function(
        "color(r, g, b, a)",
        "The same with its opacity.",
        |_: &Vm, r: f64, g: f64, b: f64, a: f64| Opaque(Color::new(r, g, b, a)),
    );
    api.function(
        "lerp(from, to, weight)",
        "A mix of two colours.",
        |_: &Vm, from: Opaque<Color>, to: ColorArg, weight: f64| {
            to.color().map(|to| Opaque(from.0.lerp(to, weight)))
        },
    );
    api.component("color.r", "Its red.", |color: &mut Color| &mut color.r);
    api.component("color.g", "Its green.", |color: &mut Color| &mut color.g);
    api.component("color.b", "Its blue.", |color: &mut Color| &mut color.b);
    api.component("color.a", "Its opacity.", |color: &mut Color| &mut color.a);

    api.read_like = |like, text| {
        like.as_opaque::<Color>().map(|_| text.parse::<Color>().map(Value::opaque).map_err(Into::into))
    };

    let engine = api.engine();
    engine.register_type_with_name::<Color>("color");
    engine.register_fn("*", |a: Color, b: Color| a * b);
    engine.register_fn("*", brightened);
    engine.register_fn("*", |color: Color, factor: i64| brightened(color, factor as f64));
    engine.register_fn("*", |factor: f64, color: Color| brightened(color, factor));
    // As tolerant as `==` on floats near 1.
    let are_equal =
        |a: Color, b: Color| each(a, b, |a, b| a - b).to_array().iter().all(|gap| gap.abs() <= f64::EPSILON);
    engine.register_fn("==", are_equal);
    engine.register_fn("!=", move |a: Color, b: Color| !are_equal(a, b));
    engine.register_fn("to_string", |color: &mut Color| color.to_string());
    engine.register_fn("to_debug", |Color { r, g, b, a }: &mut Color| {
        format!("color({r:?}, {g:?}, {b:?}, {a:?})")
    });
}
