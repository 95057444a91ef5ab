use crate::other_names::{advice, our_names};

/// A shorter prefix could match anything.
const MIN_PREFIX_LENGTH: usize = 4;
/// In a shorter name, a different first letter makes a different word, as with `win` and `min`.
const MIN_LENGTH_FOR_WRONG_INITIAL: usize = 5;

/// The edit distance between two names, if it is small enough for a typo: one edit for every three letters.
fn typo_distance(wrong: &str, right: &str) -> Option<usize> {
    let (length, other) = (wrong.chars().count(), right.chars().count());
    let allowed = (length / 3).clamp(1, 3);
    if length.abs_diff(other) > allowed {
        return None;
    }
    let distance = strsim::osa_distance(wrong, right);
    let has_other_initial = wrong.chars().next() != right.chars().next();
    let is_other_word = has_other_initial
        && (distance > 1
            || (length < MIN_LENGTH_FOR_WRONG_INITIAL && wrong.chars().skip(1).eq(right.chars().skip(1))));
    (distance <= allowed && distance < length && !is_other_word).then_some(distance)
}

/// Fuzzy matching: the candidate that `wrong` most likely means, as another engine's name, a typo or a prefix. The
/// first wins a tie.
pub fn nearest<S: AsRef<str>>(wrong: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    let ours: Vec<_> = our_names(wrong).collect();
    let wrong = wrong.to_lowercase();
    let may_be_start = wrong.chars().count() >= MIN_PREFIX_LENGTH;
    let distance = |candidate: &str| {
        if ours.contains(&candidate) {
            return Some(0);
        }
        typo_distance(&wrong, &candidate.to_lowercase())
            .or((may_be_start && candidate.starts_with(&wrong)).then_some(usize::MAX))
    };
    candidates
        .into_iter()
        .filter_map(|candidate| Some((distance(candidate.as_ref())?, candidate)))
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// A diagnostic's help text: the nearest valid name, or advice for a name from another engine.
pub fn did_you_mean<S: AsRef<str>>(wrong: &str, candidates: impl IntoIterator<Item = S>) -> Option<String> {
    let candidates: Vec<_> = candidates.into_iter().collect();
    let is_valid = |name: &str| candidates.iter().any(|candidate| candidate.as_ref() == name);
    if let Some(advice) = advice(wrong, is_valid) {
        return Some(advice.to_owned());
    }
    let right =
        dotted_path(wrong, is_valid).or_else(|| Some(nearest(wrong, &candidates)?.as_ref().to_owned()));
    right.map(|name| format!("did you mean `{name}`?"))
}

/// `Sprite.tint.a` for Godot's `Sprite:modulate:a`.
fn dotted_path(wrong: &str, is_valid: impl Fn(&str) -> bool) -> Option<String> {
    let parts = wrong.split([':', '/']).map(|part| match part.starts_with(char::is_lowercase) {
        true => our_names(part).next().filter(|_| part != "size").unwrap_or(part),
        false => part,
    });
    let parts: Vec<_> = parts.collect();
    (parts.len() > 1 && is_valid(parts[0])).then(|| parts.join("."))
}

#[cfg(test)]
mod tests {
    use super::{did_you_mean, nearest};

    #[test]
    fn typos_are_matched_and_unrelated_names_are_not() {
        let names = ["position", "rotation", "Sprite", "z"];
        assert_eq!(nearest("postion", names), Some("position"));
        assert_eq!(nearest("sprite", names), Some("Sprite"));
        assert_eq!(nearest("health", names), None);
        assert_eq!(nearest("q", names), None);
        assert_eq!(nearest("rota", names), Some("rotation"));
        assert_eq!(nearest("z_index", names), Some("z"));
        assert_eq!(nearest("modulate", names), None);
    }

    #[test]
    fn another_word_is_not_a_typo() {
        for (wrong, other) in
            [("join", "min"), ("hurt", "burst"), ("wrap", "map"), ("win", "min"), ("attack", "stack")]
        {
            assert_eq!(nearest(wrong, [other]), None);
        }
        assert_eq!(nearest("rpint", ["print"]), Some("print"));
        assert_eq!(nearest("dpeed", ["speed"]), Some("speed"));
    }

    #[test]
    fn advice_is_given_only_where_it_fits() {
        assert!(did_you_mean("Timer", ["Node"]).unwrap().contains("this.after"));
        assert_eq!(did_you_mean("hide", ["jump"]), None);
        assert_eq!(did_you_mean("Art:modulate:a", ["Art"]).unwrap(), "did you mean `Art.tint.a`?");
    }
}
