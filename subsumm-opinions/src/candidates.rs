//! The statements that could become points: reviewers' own, the reader's stock, and a generator's.

use std::cmp::Reverse;

use ndarray::{Array1, ArrayView1};
use rustc_hash::FxHashSet;
use subsumm_core::Result;
use subsumm_core::text::masked;

use crate::Opinions;
use crate::matching::{self, Hit, Planes, by_review, spaced};
use crate::opinions::{BACKS, USED_BY};
use crate::reader::{HEADS, Kind, STOCK};
use crate::reading::Opinion;
use crate::wording::{self, Stem, are_used, stems};

/// A reviewer's clause must be this likely to stand alone.
const STANDS_ALONE: f32 = 0.6;
/// A generator writes in a style that the reader seldom saw, so less is asked of it.
const GENERATED_ALONE: f32 = 0.15;
/// Of two wordings that are backed alike, a phrase or one in words that suit any business tells less.
const LESSER_WORDING: f32 = 0.7;
/// A reviewer's own is less safe than the stock's,
const OWN_WORDING: f32 = 0.75;
/// unless most of its backers use its words, and they are only this few.
const FEW: usize = 10;
const SHARED_WORDING: f32 = 1.25;
/// Whoever asks a generator wants its wording, if that is backed nearly as well.
const GENERATED_WORDING: f32 = 3.0;
const MOST_OWN: usize = 1000;
/// All candidates are tried on this many opinions,
const SAMPLE: usize = 3000;
/// and this many of the best on the rest.
const SHORTLIST: usize = 600;

/// A statement that may be offered.
pub(crate) struct Statement {
    pub text: String,
    pub is_sentence: bool,
    author: Author,
    /// The words that its backers must use.
    stems: Vec<Stem>,
}

enum Author {
    Stock,
    /// With the probability that the clause is of its kind and stands alone.
    Reviewer(f32),
    Generator,
}

/// A statement that enough reviews back.
pub(crate) struct Candidate {
    pub statement: Statement,
    pub hits: Vec<Hit>,
    pub support: usize,
    /// It grows with its backers, and less with how sure they are and how good its wording is.
    pub merit: f32,
    /// The direction of its plane, of unit length.
    pub direction: Array1<f32>,
}

/// Statements and their planes, in the same order.
struct Offer(Vec<Statement>, Planes);

impl Offer {
    fn and(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        Self(self.0, self.1.join(&other.1))
    }

    /// Those that most of `sample` backs.
    fn shortlist(self, sample: &[&Opinion]) -> Self {
        let hits = self.1.hits(sample, BACKS);
        let mut best: Vec<usize> =
            (0..hits.len()).filter(|&at| self.0[at].fits(&hits[at], sample)).collect();
        best.sort_by_key(|&at| Reverse(hits[at].len()));
        best.truncate(SHORTLIST);
        best.sort_unstable();
        let kept = self.0.into_iter().enumerate().filter(|(at, _)| best.binary_search(at).is_ok());
        Self(kept.map(|own| own.1).collect(), self.1.select(&best))
    }
}

impl Statement {
    /// Whether all its words suit any business, as those of "The service is poor" do.
    pub fn is_general(&self) -> bool {
        self.stems.iter().all(|stem| STOCK.is_general(stem))
    }

    fn preference(&self, hits: &[Hit], opinions: &[&Opinion]) -> f32 {
        let backers = hits.iter().map(|hit| opinions[hit.at()]);
        let wording = match self.author {
            Author::Stock => 1.0,
            Author::Reviewer(clarity)
                if hits.len() <= FEW && are_used(&self.stems, backers, 0.6) =>
            {
                clarity * SHARED_WORDING
            }
            Author::Reviewer(clarity) => clarity * OWN_WORDING,
            Author::Generator => GENERATED_WORDING,
        };
        let faults = i32::from(!self.is_sentence) + i32::from(self.is_general());
        (wording * LESSER_WORDING.powi(faults)).sqrt()
    }

    fn fits(&self, hits: &[Hit], opinions: &[&Opinion]) -> bool {
        !hits.is_empty()
            && are_used(&self.stems, hits.iter().map(|hit| opinions[hit.at()]), USED_BY)
    }
}

/// The candidates that `pool`, the opinions of one kind, backs, with their hits in it. Reviewers'
/// own words and the stock must be said in one of the `sources`.
pub(crate) fn find(
    opinions: &Opinions<'_>,
    kind: Kind,
    pool: &[&Opinion],
    sources: &[&Opinion],
    generated: &[String],
) -> Result<Vec<Candidate>> {
    let sample = spaced(sources, SAMPLE);
    let mut offer = from_reviewers(opinions, kind, sources);
    // Points are in the reviewers' language, and the stock is English.
    if opinions.is_english() {
        offer = from_stock(kind, &sample).and(offer);
    }
    if sample.len() < pool.len() {
        offer = offer.shortlist(&sample);
    }
    let Offer(statements, planes) = offer.and(from_generator(opinions, kind, generated)?);
    let candidate = |((statement, hits), normal): ((Statement, Vec<Hit>), ArrayView1<'_, f32>)| {
        let support = by_review(&hits, pool).count();
        (support >= opinions.least_support() && statement.fits(&hits, pool)).then(|| Candidate {
            merit: by_review(&hits, pool).map(|hit| 1.0 + hit.chance).sum::<f32>()
                * statement.preference(&hits, pool),
            direction: &normal / normal.dot(&normal).sqrt(),
            statement,
            hits,
            support,
        })
    };
    let hits = planes.hits(pool, BACKS);
    Ok(statements
        .into_iter()
        .zip(hits)
        .zip(planes.normals.outer_iter())
        .filter_map(candidate)
        .collect())
}

fn from_stock(kind: Kind, sample: &[&Opinion]) -> Offer {
    let used: FxHashSet<Stem> = sample.iter().flat_map(|own| own.stems.iter().copied()).collect();
    let entries =
        STOCK.statements(kind).filter(|entry| entry.stems.iter().all(|stem| used.contains(stem)));
    let entries: Vec<_> = entries.collect();
    let statements = entries.iter().map(|entry| Statement {
        text: wording::closed(entry.text),
        is_sentence: true,

        author: Author::Stock,
        stems: entry.stems.clone(),
    });
    Offer(statements.collect(), STOCK.planes(&entries))
}

fn from_reviewers(opinions: &Opinions<'_>, kind: Kind, sources: &[&Opinion]) -> Offer {
    let clarity = |own: &Opinion| own.judgement.alone * own.judgement.chance(own.kind);
    // The stock has few requests, and a lone wish is clear enough in its writer's words.
    let is_lone_wish = kind == Kind::Request && opinions.least_support() == 1;
    let least = if is_lone_wish { 0.0 } else { STANDS_ALONE };
    let mut clear: Vec<&Opinion> =
        sources.iter().copied().filter(|own| own.judgement.alone >= least).collect();
    clear.sort_by(|a, b| clarity(b).total_cmp(&clarity(a)));
    let mut seen = FxHashSet::default();
    let statements = clear.into_iter().filter_map(|own| {
        let text = wording::sentence(opinions.typed(own), opinions.is_english())
            .filter(|text| seen.insert(text.to_lowercase()))?;
        // The verdict is in English, so it cannot take in a sentence of another language.
        let is_sentence =
            own.judgement.sentence >= 0.5 && opinions.is_english() && wording::has_subject(&text);
        Some((
            Statement {
                text,
                is_sentence,
                author: Author::Reviewer(clarity(own)),
                stems: own.stems.to_vec(),
            },
            own,
        ))
    });
    let (statements, clauses): (_, Vec<&Opinion>) = statements.take(MOST_OWN).unzip();
    Offer(statements, HEADS.statements(matching::meanings(&clauses).view()))
}

fn from_generator(opinions: &Opinions<'_>, kind: Kind, statements: &[String]) -> Result<Offer> {
    let meanings = opinions.meanings(statements)?;
    let judged = statements.iter().zip(HEADS.judge(meanings.view())).enumerate();
    let fit = judged.filter(|(_, (text, own))| {
        masked(text) == **text
            && own.kind() == Some(kind)
            && own.is_specific()
            && own.alone >= GENERATED_ALONE
    });
    let (rows, fit): (Vec<usize>, _) = fit
        .map(|(row, (text, own))| {
            let (is_sentence, stems) = (own.sentence >= 0.5, stems(text));
            (row, Statement { text: text.clone(), is_sentence, author: Author::Generator, stems })
        })
        .unzip();
    Ok(Offer(fit, HEADS.statements(meanings.view()).select(&rows)))
}
