//! A program as a tree of pieces of text, so that it can be shrunk.

/// Functions that the host calls, one after another, on the same state.
pub const ENTRIES: usize = 4;

/// Where a script starts that extends the one before it.
pub const NEXT_FILE: &str = "extends \"the above\";\n";

#[derive(Clone)]
pub struct Program {
    pub seed: u64,
    pub uses_engine: bool,
    pub root: Piece,
}

#[derive(Clone, Default)]
pub struct Piece {
    /// Pieces of one sort can stand in for each other.
    pub sort: Option<char>,
    /// What it can be replaced by.
    pub simplest: Option<&'static str>,
    pub text: String,
    /// They follow the text.
    pub parts: Vec<Piece>,
}

impl Piece {
    pub fn text(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub fn of(parts: Vec<Piece>) -> Self {
        Self { parts, ..Self::default() }
    }

    /// It and every piece inside it, in the order of the text.
    fn all(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.parts.iter().flat_map(Self::all)).collect()
    }

    fn written(&self) -> String {
        self.all().iter().map(|piece| piece.text.as_str()).collect()
    }

    /// The piece at that place in [`Self::all`].
    fn nth(&mut self, index: &mut usize) -> Option<&mut Self> {
        if *index == 0 {
            return Some(self);
        }
        *index -= 1;
        self.parts.iter_mut().find_map(|part| part.nth(index))
    }

    /// Shorter pieces that could take its place.
    fn substitutes(&self) -> Vec<Self> {
        let inner =
            self.all().into_iter().skip(1).filter(|inner| self.sort.is_some() && inner.sort == self.sort);
        let length = self.written().len();
        let all = self.simplest.map(Self::text).into_iter().chain(inner.cloned());
        all.filter(|other| other.written().len() < length).collect()
    }
}

impl Program {
    pub fn text(&self) -> String {
        self.root.written()
    }

    /// Paths and texts, from the first base to the script that the nodes run.
    pub fn files(&self) -> Vec<(String, String)> {
        let file = |(level, text): (usize, &str)| {
            let base = level.checked_sub(1).map(|below| format!("extends \"script{below}\";\n"));
            (format!("script{level}"), base.unwrap_or_default() + text)
        };
        self.text().split(NEXT_FILE).enumerate().map(file).collect()
    }

    pub fn entries(&self) -> impl Iterator<Item = String> {
        (0..ENTRIES).map(|index| format!("entry{index}"))
    }

    /// Makes it as short as single replacements can while `still_fails` holds.
    pub fn shrink(&mut self, mut still_fails: impl FnMut(&Self) -> bool) {
        let (mut index, mut has_shrunk) = (0, false);
        loop {
            let Some(piece) = self.root.nth(&mut { index }) else {
                if !std::mem::take(&mut has_shrunk) {
                    return;
                }
                index = 0;
                continue;
            };
            let smaller = piece.substitutes().into_iter().find_map(|substitute| {
                let mut smaller = self.clone();
                *smaller.root.nth(&mut { index })? = substitute;
                still_fails(&smaller).then_some(smaller)
            });
            match smaller {
                Some(smaller) => (*self, has_shrunk) = (smaller, true),
                None => index += 1,
            }
        }
    }
}
