//! Vectors and maths. All of it goes through `libm`, so a game plays the same on every platform, and takes
//! an integer wherever it takes a float.

use std::any::TypeId;
use std::f64::consts::{PI, TAU};
use std::fmt::Display;

use glam::DVec2;
use rhai::{Dynamic, Engine, EvalAltResult, NativeCallContext, Position};

use crate::api::{Api, Availability, IntoNative, Intrinsic, Role};
use crate::value::tolerance::vectors_equal;
use crate::{Global, Result, Value, Vm};

fn intrinsic<Args>(
    api: &mut Api,
    intrinsic: Intrinsic,
    signature: &str,
    help: &str,
    body: impl IntoNative<Args>,
) {
    let mut native = body.into_native(Role::Function, signature, help);
    native.intrinsic = Some(intrinsic);
    api.declare(native);
}

pub(super) fn declare(api: &mut Api) {
    api.section("Maths", Availability::Constants);
    api.global("PI", "Half a turn, in radians.", Global::Constant(Value::Float(PI)));
    api.global("TAU", "A whole turn, in radians.", Global::Constant(Value::Float(TAU)));
    declare_numbers(api);
    declare_intervals(api);
    declare_float_functions(api);
    accept_integers(api.engine());
    api.section("Vectors", Availability::Constants);
    declare_vectors(api);
    declare_vector_operators(api);
}

fn declare_numbers(api: &mut Api) {
    use Intrinsic::{Abs, Max, Min, Sqrt, ToFloat, ToInt};
    let help = "The distance from zero.";
    intrinsic(api, Abs, "abs(x)", help, |_: &Vm, x: i64| {
        x.checked_abs().ok_or_else(|| overflow(format!("Negation overflow: -{x}")))
    });
    intrinsic(api, Abs, "abs(x)", help, |_: &Vm, x: f64| x.abs());
    intrinsic(api, Min, "min(a, b)", "The smaller.", |_: &Vm, a: i64, b: i64| a.min(b));
    intrinsic(api, Min, "min(a, b)", "The smaller.", |_: &Vm, a: f64, b: f64| if a <= b { a } else { b });
    intrinsic(api, Max, "max(a, b)", "The larger.", |_: &Vm, a: i64, b: i64| a.max(b));
    intrinsic(api, Max, "max(a, b)", "The larger.", |_: &Vm, a: f64, b: f64| if a >= b { a } else { b });
    intrinsic(api, Sqrt, "sqrt(x)", "The square root.", |_: &Vm, x: f64| x.sqrt());
    intrinsic(api, ToFloat, "to_float(x)", "The number as a float.", |_: &Vm, x: f64| x);
    let help = "The number as an integer, rounded toward zero.";
    intrinsic(api, ToInt, "to_int(x)", help, |_: &Vm, x: i64| x);
    intrinsic(api, ToInt, "to_int(x)", help, |_: &Vm, x: f64| {
        let fits = (i64::MIN as f64..-(i64::MIN as f64)).contains(&x);
        if fits { Ok(x as i64) } else { Err(overflow(format!("Integer overflow: to_int({x})"))) }
    });
    api.function("sign(x)", "-1, 0 or 1.", |_: &Vm, x: f64| match x.partial_cmp(&0.0) {
        Some(order) => Ok(order as i64),
        None => Err(overflow("Sign of NaN is undefined".to_owned())),
    });
    let help = "`x`, kept between `low` and `high`.";
    intrinsic(api, Intrinsic::Clamp, "clamp(x, low, high)", help, |_: &Vm, x: i64, low: i64, high: i64| {
        clamp(x, low, high)
    });
    intrinsic(api, Intrinsic::Clamp, "clamp(x, low, high)", help, |_: &Vm, x: f64, low: f64, high: f64| {
        clamp(x, low, high)
    });
    let help = "`from` at 0, `to` at 1, and in proportion between and beyond.";
    intrinsic(api, Intrinsic::Lerp, "lerp(from, to, weight)", help, |_: &Vm, from: f64, to: f64, t: f64| {
        from + (to - from) * t
    });
    intrinsic(
        api,
        Intrinsic::Lerp,
        "lerp(from, to, weight)",
        help,
        |_: &Vm, from: DVec2, to: DVec2, t: f64| from + (to - from) * t,
    );
    let help = "`lerp` for angles: it turns the short way round.";
    api.function("lerp_angle(from, to, weight)", help, |_: &Vm, from: f64, to: f64, t: f64| {
        from + libm::remainder(to - from, TAU) * t
    });
    let help = "`from`, moved toward `to` by at most `step`.";
    api.function("move_toward(from, to, step)", help, |_: &Vm, from: f64, to: f64, step: f64| {
        if (to - from).abs() <= step || to == from { to } else { from + (to - from).signum() * step }
    });
    api.function("move_toward(from, to, step)", help, |_: &Vm, from: DVec2, to: DVec2, step: f64| {
        if length(to - from) <= step { to } else { from + normalized(to - from) * step }
    });
}

fn declare_intervals(api: &mut Api) {
    let help = "`x`, brought round to be from `low` up to, but never, `high`: `wrap(-1, 0, 4)` is 3.";
    let reversed = |low: &dyn Display, high: &dyn Display| {
        format!("`wrap` needs `low` to be at most `high`, but they are {low} and {high}")
    };
    api.function("wrap(x, low, high)", help, move |_: &Vm, x: i64, low: i64, high: i64| {
        let offset = (i128::from(x) - i128::from(low)).checked_rem_euclid(i128::from(high) - i128::from(low));
        if low > high { Err(reversed(&low, &high)) } else { Ok(low.wrapping_add(offset.unwrap_or(0) as i64)) }
    });
    api.function("wrap(x, low, high)", help, move |_: &Vm, x: f64, low: f64, high: f64| {
        if low > high { Err(reversed(&low, &high)) } else { Ok(wrap(x, low, high)) }
    });
    api.function("wrap(x, low, high)", help, move |_: &Vm, x: DVec2, low: DVec2, high: DVec2| {
        match low.cmpgt(high).any() {
            true => Err(reversed(&low, &high)),
            false => Ok(DVec2::new(wrap(x.x, low.x, high.x), wrap(x.y, low.y, high.y))),
        }
    });

    let help =
        "The multiple of `step` that is nearest to `x`. Halves go up, and a step of 0 changes nothing.";
    api.function("snapped(x, step)", help, |_: &Vm, x: i64, step: i64| {
        let (x, step) = (i128::from(x), i128::from(step).abs());
        let nearest = (2 * x + step).checked_div_euclid(2 * step).map_or(x, |steps| steps * step);
        i64::try_from(nearest).map_err(|_| overflow(format!("Integer overflow: snapped({x}, {step})")))
    });
    api.function("snapped(x, step)", help, |_: &Vm, x: f64, step: f64| snapped(x, step));
    api.function("snapped(x, step)", help, |_: &Vm, x: DVec2, step: f64| x.map(|part| snapped(part, step)));
    api.function("snapped(x, step)", help, |_: &Vm, x: DVec2, step: DVec2| {
        DVec2::new(snapped(x.x, step.x), snapped(x.y, step.y))
    });

    let help = "`x`, taken from one interval to another, in proportion between their ends and beyond.";
    api.function(
        "remap(x, from_low, from_high, to_low, to_high)",
        help,
        |_: &Vm, x: f64, a: f64, b: f64, c: f64, d: f64| {
            if a == b {
                Err(format!("`remap` needs an interval to start from, but both its ends are {a}"))
            } else {
                Ok(c + (d - c) * ((x - a) / (b - a)))
            }
        },
    );
    let help = "0 where `x` is at `from` or before, 1 at `to` or beyond, and an S-curve between.";
    api.function("smoothstep(from, to, x)", help, |_: &Vm, from: f64, to: f64, x: f64| {
        let weight =
            if from == to { f64::from(x > from) } else { ((x - from) / (to - from)).clamp(0.0, 1.0) };
        weight * weight * (3.0 - 2.0 * weight)
    });
}

fn wrap(x: f64, low: f64, high: f64) -> f64 {
    let wrapped = if (low..high).contains(&x) { x } else { low + (x - low).rem_euclid(high - low) };
    // Rounding can give `high` itself.
    if wrapped >= high || low == high { low } else { wrapped }
}

fn snapped(x: f64, step: f64) -> f64 {
    if step == 0.0 {
        return x;
    }
    let (steps, per_unit) = (libm::floor(x / step.abs() + 0.5), 1.0 / step.abs());
    // 3 * 0.1 would print as 0.30000000000000004, where 3 / 10 prints as 0.3.
    if per_unit.fract() == 0.0 { steps / per_unit } else { steps * step.abs() }
}

fn overflow(message: String) -> crate::Error {
    EvalAltResult::ErrorArithmetic(message, Position::NONE).into()
}

#[inline]
fn clamp<T: PartialOrd + Display>(x: T, low: T, high: T) -> Result<T> {
    if low > high {
        return Err(format!("`clamp` needs `low` to be at most `high`, but they are {low} and {high}").into());
    }
    Ok(if x < low {
        low
    } else if x > high {
        high
    } else {
        x
    })
}

fn declare_float_functions(api: &mut Api) {
    macro_rules! unary {
        ($($name:literal $function:path, $help:literal;)*) => {$({
            extern "C" fn direct(x: f64) -> f64 {
                $function(x)
            }
            intrinsic(api, Intrinsic::Unary(direct), concat!($name, "(x)"), $help, |_: &Vm, x: f64| $function(x));
        })*};
    }
    intrinsic(api, Intrinsic::Floor, "floor(x)", "Rounded down, as a float.", |_: &Vm, x: f64| {
        libm::floor(x)
    });
    intrinsic(api, Intrinsic::Ceiling, "ceiling(x)", "Rounded up, as a float.", |_: &Vm, x: f64| {
        libm::ceil(x)
    });
    intrinsic(api, Intrinsic::Ceiling, "ceil(x)", "The same as `ceiling`.", |_: &Vm, x: f64| libm::ceil(x));
    unary! {
        "round" libm::round, "Rounded to the nearest whole number, as a float. Halves go away from zero.";
        "to_radians" f64::to_radians, "Degrees as radians.";
        "to_degrees" f64::to_degrees, "Radians as degrees.";

        "tan" libm::tan, "The tangent.";
        "asin" libm::asin, "The angle with that sine.";
        "acos" libm::acos, "The angle with that cosine.";
        "atan" libm::atan, "The angle with that tangent.";
        "sinh" libm::sinh, "The hyperbolic sine.";
        "cosh" libm::cosh, "The hyperbolic cosine.";
        "tanh" libm::tanh, "The hyperbolic tangent.";
        "asinh" libm::asinh, "The inverse of `sinh`.";
        "acosh" libm::acosh, "The inverse of `cosh`.";
        "atanh" libm::atanh, "The inverse of `tanh`.";
        "ln" libm::log, "The natural logarithm.";
        "log" libm::log10, "The logarithm to base 10.";
    }
    intrinsic(api, Intrinsic::Sin, "sin(x)", "The sine of an angle in radians.", |_: &Vm, x: f64| {
        libm::sincos(x).0
    });
    intrinsic(api, Intrinsic::Cos, "cos(x)", "The cosine.", |_: &Vm, x: f64| libm::sincos(x).1);
    intrinsic(api, Intrinsic::Exp, "exp(x)", "e to the power of `x`.", |_: &Vm, x: f64| libm::exp(x));
    api.function("log(x, base)", "The logarithm.", |_: &Vm, x: f64, base: f64| {
        libm::log(x) / libm::log(base)
    });
    api.function("pow(x, power)", "`x ** power`, as a float.", |_: &Vm, x: f64, power: f64| {
        libm::pow(x, power)
    });
    for signature in ["atan(y, x)", "atan2(y, x)"] {
        api.function(signature, "The angle of the point (x, y).", |_: &Vm, y: f64, x: f64| libm::atan2(y, x));
    }
    api.function("hypot(x, y)", "The length of (x, y).", |_: &Vm, x: f64, y: f64| libm::hypot(x, y));
}

/// Has what is left of Rhai's float functions take integers too.
fn accept_integers(engine: &mut Engine) {
    let (int, float) = (TypeId::of::<i64>(), TypeId::of::<f64>());
    let mut accept = |name: &str, types: &[TypeId]| _ = engine.register_raw_fn(name, types, call_with_floats);
    let functions = ["int", "fraction", "is_nan", "is_finite", "is_infinite"];
    functions.into_iter().for_each(|name| accept(name, &[int]));
    for property in functions.into_iter().chain(["floor", "ceiling", "round"]) {
        accept(&format!("get${property}"), &[int]);
    }
    for [one, other] in [[int, float], [float, int]] {
        for mixed in [[one, other, other], [other, one, other], [other, other, one]] {
            accept("range", &mixed);
        }
    }
}

fn call_with_floats(context: NativeCallContext, arguments: &mut [&mut Dynamic]) -> Result<Dynamic> {
    let as_float =
        |number: &Dynamic| number.as_int().map_or_else(|_| number.clone(), |int| (int as f64).into());
    let mut floats: Vec<_> = arguments.iter().map(|number| as_float(number)).collect();
    context.call_native_fn_raw(context.fn_name(), false, &mut floats.iter_mut().collect::<Vec<_>>())
}

#[inline]
fn length(vector: DVec2) -> f64 {
    vector.length_squared().sqrt()
}

#[inline]
fn normalized(vector: DVec2) -> DVec2 {
    let length = length(vector);
    if length > 0.0 { vector / length } else { DVec2::ZERO }
}

fn declare_vectors(api: &mut Api) {
    use Intrinsic::{Direction, Distance, Dot, Length, LengthSquared, Normalized, Vector};
    let help = "A vector, with `x` and `y`. `+`, `-`, `*` and `/` work on two vectors; `*` and `/` with a number too.";
    intrinsic(api, Vector, "vec2(x, y)", help, |_: &Vm, x: f64, y: f64| DVec2::new(x, y));
    intrinsic(api, Length, "vector.length()", "Its length.", |_: &Vm, v: DVec2| length(v));
    intrinsic(
        api,
        LengthSquared,
        "vector.length_squared()",
        "Its length times itself.",
        |_: &Vm, v: DVec2| v.length_squared(),
    );
    let help = "The same direction at length 1. Zero stays zero.";
    intrinsic(api, Normalized, "vector.normalized()", help, |_: &Vm, v: DVec2| normalized(v));
    intrinsic(api, Dot, "vector.dot(other)", "The dot product.", |_: &Vm, a: DVec2, b: DVec2| a.dot(b));
    intrinsic(
        api,
        Distance,
        "vector.distance_to(other)",
        "The distance between two points.",
        |_: &Vm, a: DVec2, b: DVec2| length(a - b),
    );
    intrinsic(
        api,
        Intrinsic::DistanceSquared,
        "vector.distance_squared_to(other)",
        "That distance times itself.",
        |_: &Vm, a: DVec2, b: DVec2| a.distance_squared(b),
    );
    intrinsic(
        api,
        Direction,
        "vector.direction_to(other)",
        "The vector of length 1 that points at `other`.",
        |_: &Vm, a: DVec2, b: DVec2| normalized(b - a),
    );
    api.function(
        "vector.cross(other)",
        "Positive where `other` is clockwise from it.",
        |_: &Vm, a: DVec2, b: DVec2| a.perp_dot(b),
    );
    api.function(
        "vector.limit_length(limit)",
        "The vector, shortened to at most `limit`.",
        |_: &Vm, v: DVec2, limit: f64| {
            if length(v) > limit { normalized(v) * limit.max(0.0) } else { v }
        },
    );
    api.function("vector.angle()", "Its angle, clockwise from the right.", |_: &Vm, v: DVec2| {
        libm::atan2(v.y, v.x)
    });
    api.function(
        "vector.angle_to(other)",
        "The turn from its direction to that of `other`, from `-PI` to `PI`.",
        |_: &Vm, a: DVec2, b: DVec2| libm::atan2(a.perp_dot(b), a.dot(b)),
    );
    api.function("from_angle(angle)", "The vector of length 1 that has that angle.", |_: &Vm, angle: f64| {
        let (sin, cos) = libm::sincos(angle);
        DVec2::new(cos, sin)
    });
    api.function("vector.rotated(angle)", "The vector turned clockwise.", |_: &Vm, v: DVec2, angle: f64| {
        let (sin, cos) = libm::sincos(angle);
        DVec2::new(v.x * cos - v.y * sin, v.x * sin + v.y * cos)
    });
    api.function(
        "vector.bounce(normal)",
        "The vector after bouncing off a surface.",
        |_: &Vm, v: DVec2, normal: DVec2| v - normal * (2.0 * v.dot(normal)),
    );
    intrinsic(api, Intrinsic::Abs, "vector.abs()", "Both components made positive.", |_: &Vm, v: DVec2| {
        v.abs()
    });
    intrinsic(
        api,
        Intrinsic::Floor,
        "vector.floor()",
        "Both components rounded down.",
        |_: &Vm, v: DVec2| v.map(libm::floor),
    );
    api.function("vector.round()", "Both components rounded.", |_: &Vm, v: DVec2| v.map(libm::round));
    let help = "Each component kept between those of `low` and `high`.";
    api.function(
        "vector.clamp(low, high)",
        help,
        |_: &Vm, v: DVec2, low: DVec2, high: DVec2| -> Result<DVec2> {
            Ok(DVec2::new(clamp(v.x, low.x, high.x)?, clamp(v.y, low.y, high.y)?))
        },
    );
}

fn declare_vector_operators(api: &mut Api) {
    let engine = api.engine();
    engine.register_type_with_name::<DVec2>("vec2");
    engine.register_fn("+", |a: DVec2, b: DVec2| a + b);
    engine.register_fn("-", |a: DVec2, b: DVec2| a - b);
    engine.register_fn("*", |a: DVec2, b: DVec2| a * b);
    engine.register_fn("/", |a: DVec2, b: DVec2| a / b);
    engine.register_fn("*", |a: DVec2, b: f64| a * b);
    engine.register_fn("*", |a: DVec2, b: i64| a * b as f64);
    engine.register_fn("*", |a: f64, b: DVec2| a * b);
    engine.register_fn("*", |a: i64, b: DVec2| a as f64 * b);
    engine.register_fn("/", |a: DVec2, b: f64| a / b);
    engine.register_fn("/", |a: DVec2, b: i64| a / b as f64);
    engine.register_fn("-", |a: DVec2| -a);
    engine.register_fn("==", vectors_equal);
    engine.register_fn("!=", |a: DVec2, b: DVec2| !vectors_equal(a, b));
    for name in ["to_string", "to_debug"] {
        engine.register_fn(name, |v: &mut DVec2| {
            format!("({}, {})", Dynamic::from_float(v.x), Dynamic::from_float(v.y))
        });
    }
}
