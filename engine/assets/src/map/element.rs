//! Parsing XML elements and JSON objects into one representation, so that Tiled's two formats share one reader.
//! Values are parsed lazily: each stays a slice of the file, which also gives its source location.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::str::FromStr;

use glam::DVec2;
use hotfoot_problem::{Place, Problem, Source};
use quick_xml::events::{BytesStart, Event};
use serde_json::value::RawValue;

pub(super) type MapResult<T> = std::result::Result<T, Problem>;

/// The maximum nesting depth of elements, groups and properties. They are read recursively.
pub(super) const MAX_NESTING: usize = 64;

/// The maximum magnitude of a length or a factor.
const MAX_NUMBER: f64 = 1e8;

/// An attribute's value, an element's text, or a JSON value.
#[derive(Clone, Copy)]
pub(super) struct ElementValue<'a> {
    source: &'a Source,
    /// The attribute's or key's name, for error messages.
    key: &'static str,
    pub raw: &'a str,
    pub is_json: bool,
}

pub(super) struct Element<'a> {
    /// The element's tag or opening brace, which is where its errors point.
    pub head: ElementValue<'a>,
    values: Vec<(Cow<'a, str>, &'a str)>,
    children: Vec<Rc<Element<'a>>>,
    content: &'a str,
}

impl<'a> ElementValue<'a> {
    fn with(self, raw: &'a str) -> Self {
        Self { raw, ..self }
    }

    fn offset_of(self, part: &[u8]) -> usize {
        part.as_ptr() as usize - self.source.text().as_ptr() as usize
    }

    /// The value's source location. It covers only the start of a long value, which a report would otherwise quote in
    /// full.
    pub fn place(self) -> Place {
        let start = self.offset_of(self.raw.as_bytes());
        self.source.place(start..start + self.raw.lines().next().map_or(0, str::len).min(40))
    }

    pub fn path(self) -> &'a str {
        self.source.path()
    }

    pub fn error(self, cause: impl Into<String>) -> Problem {
        Problem::error(self.place(), cause)
    }

    pub fn expected(self, what: &str) -> Problem {
        self.error(format!("`{}` must be {what}", self.key))
    }

    pub fn text(self) -> MapResult<Cow<'a, str>> {
        let plain = || self.raw.strip_prefix('"')?.strip_suffix('"').filter(|text| !text.contains('\\'));
        let text = match self.is_json {
            true => plain()
                .map(Cow::Borrowed)
                .or_else(|| serde_json::from_str::<String>(self.raw).ok().map(Cow::Owned)),
            false => quick_xml::escape::unescape(self.raw).ok(),
        };
        text.ok_or_else(|| self.expected("a valid string"))
    }

    pub fn parse<T: FromStr>(self, what: &str) -> MapResult<T> {
        self.raw.trim().parse().map_err(|_| self.expected(what))
    }

    pub fn number(self) -> MapResult<f64> {
        let number: f64 = self.parse("a number")?;
        if number.abs() <= MAX_NUMBER {
            Ok(number)
        } else {
            Err(self.expected(&format!("within {MAX_NUMBER} of 0")))
        }
    }

    pub fn integer(self, min: i32, max: i32) -> MapResult<i32> {
        let number = self.raw.trim().parse().ok().filter(|number| (min..=max).contains(number));
        number.ok_or_else(|| self.expected(&format!("a whole number from {min} to {max}")))
    }

    pub fn flag(self) -> MapResult<bool> {
        match self.raw {
            "true" | "1" => Ok(true),
            "false" | "0" => Ok(false),
            _ => Err(self.expected("true or false")),
        }
    }

    /// Parses a JSON array into its items.
    pub fn items(self) -> MapResult<Vec<Self>> {
        let items: Vec<&RawValue> = serde_json::from_str(self.raw).map_err(|_| self.expected("a list"))?;
        Ok(items.into_iter().map(|item| self.with(item.get())).collect())
    }

    /// Parses a JSON array of exactly `N` numbers.
    pub fn numbers<const N: usize>(self) -> MapResult<[f64; N]> {
        let numbers = self.items()?.into_iter().map(Self::number).collect::<MapResult<Vec<_>>>()?;
        numbers.try_into().map_err(|_| self.expected(&format!("a list of {N} numbers")))
    }

    /// Parses comma-separated integers (CSV), from XML text or a JSON array.
    pub fn comma_separated(self) -> impl Iterator<Item = MapResult<u32>> {
        let list =
            if self.is_json { self.raw.trim_start_matches('[').trim_end_matches(']') } else { self.raw };
        list.trim_ascii().split_terminator(',').map(move |part| {
            let part = part.trim_ascii();
            part.parse().map_err(|_| self.with(part).expected("a list of tile numbers"))
        })
    }

    /// Parses a JSON object.
    pub fn element(self) -> MapResult<Rc<Element<'a>>> {
        let values = match serde_json::from_str::<BTreeMap<&str, &RawValue>>(self.raw) {
            Ok(values) => values.into_iter().map(|(key, value)| (key.into(), value.get())).collect(),
            // A key with an escape in it cannot be borrowed.
            Err(_) => serde_json::from_str::<BTreeMap<String, &RawValue>>(self.raw)
                .map_err(|_| self.expected("an object, in braces"))?
                .into_iter()
                .map(|(key, value)| (key.into(), value.get()))
                .collect(),
        };
        let head = self.with(&self.raw[..1]);
        Ok(Rc::new(Element { head, values, children: Vec::new(), content: head.raw }))
    }
}

impl<'a> Element<'a> {
    /// Parses an XML or JSON file, and returns its root element.
    pub fn parse(source: &'a Source) -> MapResult<Rc<Self>> {
        let raw = source.text().trim_start();
        let file = ElementValue { source, key: "the file", raw, is_json: !raw.starts_with('<') };
        match raw.bytes().next() {
            Some(b'<') => Self::parse_xml(file),
            Some(b'{') => file.element().map_err(|problem| {
                let Err(error) = serde_json::from_str::<&RawValue>(source.text()) else { return problem };
                let cause = error.to_string();
                let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
                let cause = if error.is_eof() { "it ends too early" } else { cause };
                Problem::error(
                    source.word_at(error.line(), error.column()),
                    format!("this is not valid JSON: {cause}"),
                )
            }),
            Some(_) => Err(file.error("this is neither XML nor JSON, so it is no file of Tiled or LDtk")),
            None => Err(file.error("the file is empty")),
        }
    }

    fn parse_xml(file: ElementValue<'a>) -> MapResult<Rc<Self>> {
        let mut reader = quick_xml::Reader::from_str(file.raw);
        let rest_from = |at: u64| file.raw.get(at as usize..).unwrap_or(file.raw);
        let invalid = |at: u64, why: &dyn std::fmt::Display| {
            // The parser quotes a broken tag, which may run on for the rest of the file.
            let why: String = why.to_string().chars().take_while(|&c| c != '\n').take(160).collect();
            file.with(rest_from(at)).error(format!("this is not valid XML: {why}"))
        };
        let mut open = Vec::<Self>::new();
        loop {
            let before = reader.buffer_position();
            let closed = match reader.read_event().map_err(|why| invalid(reader.error_position(), &why))? {
                Event::Start(_) if open.len() == MAX_NESTING => {
                    return Err(invalid(before, &format!("elements nest more than {MAX_NESTING} deep")));
                }
                Event::Start(tag) => {
                    let element = Self::from_tag(file, &tag).map_err(|why| invalid(before, &why))?;
                    open.push(Self { content: rest_from(reader.buffer_position()), ..element });
                    None
                }
                Event::Empty(tag) => Some(Self::from_tag(file, &tag).map_err(|why| invalid(before, &why))?),
                Event::End(_) => open.pop().map(|element| {
                    let length = element.content.len().saturating_sub(rest_from(before).len());
                    Self { content: element.content.get(..length).unwrap_or(element.content), ..element }
                }),
                Event::Eof => return Err(invalid(before, &"it ends too early")),
                _ => None,
            };
            match (closed, open.last_mut()) {
                (Some(element), Some(parent)) => parent.children.push(Rc::new(element)),
                (Some(root), None) => return Ok(Rc::new(root)),
                (None, _) => {}
            }
        }
    }

    fn from_tag(file: ElementValue<'a>, tag: &BytesStart) -> std::result::Result<Self, String> {
        let slice = |part: &[u8]| {
            let start = file.offset_of(part);
            file.source.text().get(start..start + part.len()).ok_or("a name is cut short")
        };
        let mut values = Vec::new();
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(|why| why.to_string())?;
            values.push((slice(attribute.key.0)?.into(), slice(&attribute.value)?));
        }
        let head = file.with(slice(tag.name().0)?);
        Ok(Self { head, values, children: Vec::new(), content: &head.raw[..0] })
    }

    pub fn is_json(&self) -> bool {
        self.head.is_json
    }

    /// XML's tag, or JSON's `type`.
    pub fn kind(&self) -> MapResult<Cow<'a, str>> {
        if self.is_json() { self.text("type") } else { Ok(self.head.raw.into()) }
    }

    /// JSON's `null` counts as absent.
    pub fn get(&self, key: &'static str) -> Option<ElementValue<'a>> {
        let (_, raw) = self.values.iter().find(|(known, _)| known == key)?;
        (!self.is_json() || *raw != "null").then_some(ElementValue { key, raw, ..self.head })
    }

    pub fn require(&self, key: &'static str) -> MapResult<ElementValue<'a>> {
        self.get(key).ok_or_else(|| self.head.error(format!("`{key}` is missing here")))
    }

    pub fn entries(&self) -> impl Iterator<Item = (&str, ElementValue<'a>)> {
        self.values.iter().map(|(key, raw)| (&**key, self.head.with(raw)))
    }

    /// The text between an XML element's tags.
    pub fn content(&self, key: &'static str) -> ElementValue<'a> {
        ElementValue { key, raw: self.content, ..self.head }
    }

    /// The string under `key`, or an empty string if the key is absent.
    pub fn text(&self, key: &'static str) -> MapResult<Cow<'a, str>> {
        self.get(key).map_or(Ok("".into()), ElementValue::text)
    }

    /// The string under `key`, or `None` if it is absent or empty.
    pub fn name(&self, key: &'static str) -> MapResult<Option<Rc<str>>> {
        Ok(Some(self.text(key)?).filter(|text| !text.is_empty()).map(Rc::from))
    }

    pub fn number(&self, key: &'static str, default: f64) -> MapResult<f64> {
        self.get(key).map_or(Ok(default), ElementValue::number)
    }

    pub fn vector(&self, [x, y]: [&'static str; 2], default: f64) -> MapResult<DVec2> {
        Ok(DVec2::new(self.number(x, default)?, self.number(y, default)?))
    }

    pub fn flag(&self, key: &'static str, default: bool) -> MapResult<bool> {
        self.get(key).map_or(Ok(default), ElementValue::flag)
    }

    /// The XML child or the JSON object of that name.
    pub fn child(&self, name: &'static str) -> MapResult<Option<Rc<Self>>> {
        match self.is_json() {
            true => self.get(name).map(ElementValue::element).transpose(),
            false => Ok(self.children.iter().find(|child| child.head.raw == name).cloned()),
        }
    }

    /// The objects in that JSON array, or the XML children with one of those tags.
    pub fn list(&self, key: &'static str, tags: &[&str]) -> MapResult<Vec<Rc<Self>>> {
        match self.is_json() {
            true => self
                .get(key)
                .map_or(Ok(Vec::new()), ElementValue::items)?
                .into_iter()
                .map(ElementValue::element)
                .collect(),
            false => {
                Ok(self.children.iter().filter(|child| tags.contains(&child.head.raw)).cloned().collect())
            }
        }
    }
}
