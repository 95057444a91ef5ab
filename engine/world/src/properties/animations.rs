//! Converts the `animations` property to and from the table that scenes and scripts write.

use std::rc::Rc;

use crate::value::with_suggestion;
use crate::{Animation, AnimationStep, Value, ValueType, check};

const KEYS: [&str; 3] = ["frames", "fps", "looping"];
const DEFAULT_FPS: f64 = 10.0;

/// The error lists the problem of every invalid animation.
pub(super) fn read(table: &Value) -> Result<Rc<[Animation]>, String> {
    let (mut animations, mut faults) = (Vec::new(), Vec::new());
    for (name, written) in table.entries() {
        match read_one(name, written) {
            Ok(animation) => animations.push(animation),
            Err(why) => faults.push(format!("in `{name}`, {why}")),
        }
    }
    if faults.is_empty() { Ok(animations.into()) } else { Err(faults.join("; ")) }
}

fn read_one(name: &Rc<str>, written: &Value) -> Result<Animation, String> {
    if !matches!(written, Value::Table(_)) {
        return Err(format!(
            "expected a table such as {{ frames = [0, 1], fps = 8 }}, found {}",
            written.describe()
        ));
    }
    let (mut frames, mut files, mut fps, mut loops) = (Vec::new(), Vec::new(), DEFAULT_FPS, true);
    for (key, value) in written.entries() {
        let refusal = |why: String| format!("`{key}`: {why}");
        let coerced = |value_type: ValueType| value_type.coerce(value.clone()).map_err(refusal);
        match &**key {
            "frames" if value.items().first().is_some_and(|first| first.as_text().is_some()) => {
                files.extend(
                    coerced(ValueType::List(&ValueType::Path))?
                        .items()
                        .iter()
                        .filter_map(Value::as_text)
                        .cloned(),
                );
                frames.extend(0..files.len() as u32);
            }
            "frames" => {
                for frame in coerced(ValueType::List(&ValueType::Int))?.items() {
                    let number =
                        if let Value::Int(number) = frame { u32::try_from(*number).ok() } else { None };
                    frames.push(number.ok_or_else(|| refusal(format!("{frame} is no frame's number")))?);
                }
            }
            "fps" => {
                fps = check::positive(coerced(ValueType::Float)?.as_float().unwrap_or_default())
                    .map_err(refusal)?;
                check::within(fps, 0.0, 1.0 / Animation::MIN_STEP_SECONDS).map_err(refusal)?;
            }
            "looping" => loops = coerced(ValueType::Bool)? == Value::Bool(true),
            _ => {
                return Err(with_suggestion(
                    format!("`{key}` is none of `{}`", KEYS.join("`, `")),
                    key,
                    KEYS,
                ));
            }
        }
    }
    if frames.is_empty() {
        return Err("`frames` must list at least one frame".into());
    }
    Ok(Animation {
        name: name.clone(),
        files,
        length: (!loops).then_some(frames.len() as u64),
        steps: frames.into_iter().map(|frame| AnimationStep { frame, seconds: 1.0 / fps }).collect(),
    })
}

pub(super) fn write(animations: &[Animation]) -> Value {
    let write_one = |Animation { name, steps, length, files }: &Animation| {
        let frame = |step: &AnimationStep| {
            files.get(step.frame as usize).map_or(Value::Int(step.frame.into()), |file| file.clone().into())
        };
        let frames = Value::list(steps.iter().map(frame));
        let values = [frames, (1.0 / steps[0].seconds).into(), length.is_none().into()];
        (name.clone(), Value::Table(KEYS.into_iter().map(Rc::from).zip(values).collect()))
    };
    Value::Table(animations.iter().map(write_one).collect())
}
