//! Lines before they are checked: the paper's pseudo-labels, and what the networks write.

use std::sync::LazyLock;

use regex::Regex;
use subsumm_core::text::is_ideograph;

use super::Reading;
use crate::addresses::{Level, ending};
use crate::folded::{Folded, length, pattern};
use crate::report::{Entity, Report};
use crate::{Kind, subject};

/// What a title says before its place. A verb that only announces a complaint can go.
static OPENING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x) ^\s* (?: 再次 | 强烈 | 坚决 | 实名 )* (?: 关于 | 反映 | 反应 | 投诉 | 举报 | 对于? )*
        (?<verb> (?: 咨询 | 请问 | 询问 | 请求 | 恳请 | 建议 | 希望 | 要求 | 呼吁 | 质疑 | 反对 | 请 ) (?: 解决 | 一下 )? )? (?: 关于 )?",
    )
});

/// Entities and an intention, which may still be wrong.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Draft {
    pub(super) names: Vec<Name>,
    pub(super) intention: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Name {
    /// Folded.
    pub text: String,
    pub level: Level,
}

impl Draft {
    /// The entities and the intention, with spaces between them.
    pub fn text(&self) -> String {
        self.names
            .iter()
            .map(|name| &*name.text)
            .chain([&*self.intention])
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// Whether it has any entities.
    pub fn has_entities(&self) -> bool {
        !self.names.is_empty()
    }

    /// The intention alone.
    pub fn without_entities(&self) -> Self {
        Self { names: Vec::new(), ..self.clone() }
    }
}

impl Reading {
    /// The pseudo-label from a title, or else from the embedded method.
    ///
    /// The entities that open a title are taken out of it, and kept if the report has them. One
    /// that stands further in is left there, as the sentence needs it.
    pub fn label(&self, title: Option<&str>) -> Draft {
        let Some(title) = title.map(|title| Report::new(title, &[])) else {
            return self
                .combine(&Draft { names: Vec::new(), intention: self.extracted().intention });
        };
        let text = &title.text.text;
        let opening = OPENING.captures(text).expect("every part is optional");
        let (mut start, mut names) = (opening.get_match().end(), Vec::new());
        while let Some((end, name)) = self
            .known_at(&text[start..])
            .map(|name| (start + name.text.len(), Some(name)))
            .or_else(|| {
                let entity = title.entities_in(&(start..start + 1)).first()?;
                let own = self.report.find(title.name(entity), entity.level);
                Some((entity.span.end, own.map(|own| self.name(&own))))
            })
        {
            names.extend(name);
            start = end;
        }
        let trimmed = |start| {
            title
                .text
                .typed(&(start..text.len()))
                .trim_matches(|c: char| !c.is_alphanumeric() && !"“”《》（）()".contains(c))
        };
        let rest = trimmed(start).trim_start_matches('的');
        if start == opening.get_match().end() || length(rest) < 2 {
            let draft = Draft { names: Vec::new(), intention: trimmed(0).to_owned() };
            let names_any =
                self.report.entities.iter().any(|entity| text.contains(self.report.name(entity)));
            return if names_any || !title.entities.is_empty() {
                draft
            } else {
                self.combine(&draft)
            };
        }
        let verb = opening.name("verb").map_or("", |verb| title.text.typed(&verb.range()));
        Draft { names: self.merged(names), intention: [verb, rest].concat() }
    }

    /// The report's own address that ends with the last of `names`, as the paper merges it.
    fn merged(&self, names: Vec<Name>) -> Vec<Name> {
        let ending = |address: &'_ [Entity]| {
            let last = address.iter().position(|entity| {
                Some(self.report.name(entity)) == names.last().map(|name| &*name.text)
            })?;
            Some(subject::complete(&self.report, &address[..=last]))
        };
        let address = subject::addresses(&self.report).find_map(ending);
        address.map_or(names, |address| address.iter().map(|entity| self.name(entity)).collect())
    }

    /// The paper's combination: the report's own address, and then the intention of `draft`.
    pub fn combine(&self, draft: &Draft) -> Draft {
        let intention = Folded::new(&draft.intention).text;
        let names = self.extraction.subject.iter().map(|entity| self.name(entity));
        Draft {
            names: names.filter(|name| !intention.contains(&name.text)).collect(),
            ..draft.clone()
        }
    }

    pub(super) fn name(&self, entity: &Entity) -> Name {
        Name { text: self.report.name(entity).to_owned(), level: entity.level }
    }

    /// The longest of the report's entities that `text` starts with.
    fn known_at(&self, text: &str) -> Option<Name> {
        let known =
            self.report.entities.iter().filter(|entity| text.starts_with(self.report.name(entity)));
        known.max_by_key(|entity| entity.span.len()).map(|entity| self.name(entity))
    }

    /// Cuts a run of entities apart. What lies between known ones is one more.
    pub(super) fn names_in(&self, mut text: &str) -> Vec<Name> {
        let mut names = Vec::new();
        while !text.is_empty() {
            let name = self.known_at(text).unwrap_or_else(|| {
                let next =
                    text.char_indices().find(|&(at, _)| self.known_at(&text[at..]).is_some());
                let text = text[..next.map_or(text.len(), |next| next.0)].trim_end().to_owned();
                Name {
                    level: ending(&text).map_or(Level::of(&text, Kind::Location), |found| found.0),
                    text,
                }
            });
            text = text[name.text.len()..].trim_start();
            match names.last_mut() {
                // "某某" and "小区", or "某公司" and "分公司", are one name if the report says so.
                Some(Name { text: last, level })
                    if self
                        .report
                        .entities
                        .iter()
                        .all(|own| self.report.name(own) != name.text)
                        && length(&name.text) < 3
                        && self.report.text.text.contains(&[&**last, &*name.text].concat()) =>
                {
                    *last += &name.text;
                    *level = name.level.max(*level);
                }
                _ => names.push(name),
            }
        }
        names
    }

    pub(super) fn is_chinese(&self) -> bool {
        self.report.text.text.contains(is_ideograph)
    }
}
