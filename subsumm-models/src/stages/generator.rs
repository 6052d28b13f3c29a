use std::sync::Arc;

use subsumm_core::{Generator, Perspective, Prompt};

use super::{Manifest, Style};
use crate::error::Result;
use crate::{Bart, Device, Hypothesis, Request, Search, Source};

/// A BART and a [`Style`] for each section.
#[derive(Debug, Clone)]
pub struct BartGenerator {
    /// In the order of [`Perspective::ALL`].
    sections: [(Bart, Style); 3],
}

impl BartGenerator {
    /// The writers of the pros, the cons and the verdict. Clones of one model decode together.
    pub fn new(sections: [(Bart, Style); 3]) -> Self {
        Self { sections }
    }

    /// Loads each folder that `manifest` names once.
    pub fn load(source: &Source, manifest: &Manifest, device: &Device) -> Result<Self> {
        let (sections, mut loaded) = (manifest.sections(), Vec::<(Bart, Style)>::new());
        for section in sections {
            let mut earlier = sections.iter().zip(&loaded);
            let bart = match earlier.find(|(other, _)| other.generator == section.generator) {
                Some((_, (bart, _))) => bart.clone(),
                None => Bart::load(source.folder(&section.generator), device)?,
            };
            loaded.push((bart, section.style.clone()));
        }
        Ok(Self::new(loaded.try_into().expect("three sections")))
    }

    fn write_with(&self, bart: &Bart, prompts: &[&Prompt]) -> Result<Vec<Vec<String>>> {
        let style = |prompt: &Prompt| &self.sections[prompt.perspective as usize].1;
        let searches = prompts.iter().map(|prompt| style(prompt).search(bart));
        let searches: Vec<Search> = searches.collect::<Result<_>>()?;
        let requests = prompts.iter().zip(&searches).map(|(prompt, search)| {
            Ok(Request { input: style(prompt).input(bart, &prompt.reviews)?, search })
        });
        let found = bart.run(&requests.collect::<Result<Vec<_>>>()?)?;
        let texts = |(found, search): (&Vec<Hypothesis>, &Search)| {
            let written = found.iter().map(|found| found.tokens.get(search.prefix.len()..));
            written
                .map(|tokens| Ok(bart.tokenizer().decode(tokens.unwrap_or(&[]))?.trim().to_owned()))
                .collect()
        };
        found.iter().zip(&searches).map(texts).collect()
    }
}

impl Generator for BartGenerator {
    fn write(&self, prompts: &[Prompt]) -> subsumm_core::Result<Vec<Vec<String>>> {
        let mut versions = vec![Vec::new(); prompts.len()];
        for (bart, _) in &self.sections {
            let is_next = |(prompt, versions): &(&Prompt, &mut Vec<String>)| {
                let writer = &self.sections[prompt.perspective as usize].0;
                versions.is_empty() && Arc::ptr_eq(&writer.origin, &bart.origin)
            };
            let (prompts, places): (Vec<_>, Vec<_>) =
                prompts.iter().zip(&mut versions).filter(is_next).unzip();
            for (place, written) in places.into_iter().zip(self.write_with(bart, &prompts)?) {
                *place = written;
            }
        }
        Ok(versions)
    }
}

/// Writes every section in the paper's [`Style`].
impl Generator for Bart {
    fn write(&self, prompts: &[Prompt]) -> subsumm_core::Result<Vec<Vec<String>>> {
        let sections = Perspective::ALL.map(|section| (self.clone(), Style::paper(section)));
        BartGenerator::new(sections).write(prompts)
    }
}
