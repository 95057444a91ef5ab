//! Reads `grammar.txt`, which describes its own form.

use std::collections::BTreeMap;

pub struct Grammar(BTreeMap<&'static str, Vec<Rule>>);

pub struct Rule {
    pub weight: u32,
    pub is_terminal: bool,
    pub uses_engine: bool,
    pub needs_loop: bool,
    pub waits: bool,
    pub template: &'static str,
}

impl Grammar {
    pub fn parse(text: &'static str) -> Self {
        let (mut sorts, mut sort) = (BTreeMap::<_, Vec<_>>::new(), "");
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let (head, template) = line.split_once(' ').expect("a line has two parts");
            if head == "==" {
                sort = template.split(' ').next().unwrap_or_default();
                continue;
            }
            sorts.entry(sort).or_default().push(Rule {
                weight: head.trim_end_matches(char::is_alphabetic).parse().expect("a weight"),
                is_terminal: head.contains('t'),
                uses_engine: head.contains('e'),
                needs_loop: head.contains('l'),
                waits: head.contains('w'),
                template,
            });
        }
        Self(sorts)
    }

    pub fn rules(&self, sort: &str) -> &[Rule] {
        self.0.get(sort).map_or(&[], Vec::as_slice)
    }

    /// The first way to write one of that sort that has no parts, if it has one.
    pub fn simplest(&self, sort: char) -> Option<&'static str> {
        let rules = self.rules(sort.encode_utf8(&mut [0; 4]));
        rules.iter().map(|rule| rule.template).find(|template| !template.contains('$'))
    }
}
