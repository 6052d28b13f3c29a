//! From the text of reviews to their opinions.

use std::ops::Range;

use subsumm_core::text::{own_words, plain, span, split_clauses, tokens};
use subsumm_core::{Field, Result, Review};

use crate::matching::Meaning;
use crate::reader::{self, HEADS, Judgement, Kind, OpinionReader};
use crate::wording::{Stem, stems};

/// A clause in which a reviewer praises, faults or asks something of the thing under review.
#[derive(Debug)]
pub(crate) struct Opinion {
    pub review: usize,
    pub field: Field,
    pub span: Range<usize>,
    pub kind: Kind,
    pub judgement: Judgement,
    pub meaning: Meaning,
    pub stems: Box<[Stem]>,
}

/// What one review says.
#[derive(Debug)]
pub(crate) struct Reading {
    pub review: usize,
    /// Its rating, or else the one that its words suggest.
    pub stars: f32,
    pub opinions: Box<[Opinion]>,
}

struct Clause {
    field: Field,
    span: Range<usize>,
    text: String,
}

/// Reads the reviews at `positions`, in one batch.
pub(crate) fn read(
    reader: &dyn OpinionReader,
    reviews: &[Review],
    positions: &[usize],
) -> Result<Vec<Reading>> {
    let clauses: Vec<Vec<Clause>> = positions.iter().map(|&at| clauses(&reviews[at])).collect();
    let texts: Vec<&str> = clauses.iter().flatten().map(|clause| &*clause.text).collect();
    let meanings = reader::meanings(reader, &texts)?;
    let (mut judged, mut meanings) =
        (HEADS.judge(meanings.view()).into_iter(), meanings.outer_iter());
    let reading = |(&review, clauses): (&usize, Vec<Clause>)| {
        let mut judgements: Vec<Judgement> = judged.by_ref().take(clauses.len()).collect();
        let rating = reviews[review].rating;
        HEADS.revise(&mut judgements, rating);
        let opinion =
            |((Clause { field, span, text }, judgement), meaning): ((Clause, Judgement), _)| {
                let (kind, meaning) = (judgement.kind()?, Meaning::new(meaning));
                Some(Opinion {
                    review,
                    field,
                    span,
                    kind,
                    judgement,
                    meaning,
                    stems: stems(&text).into(),
                })
            };
        let opinions: Box<[Opinion]> =
            clauses.into_iter().zip(judgements).zip(&mut meanings).filter_map(opinion).collect();
        Reading {
            review,
            stars: rating.map_or_else(|| stars(&opinions), |own| own.stars()),
            opinions,
        }
    };
    Ok(positions.iter().zip(clauses).map(reading).collect())
}

fn clauses(review: &Review) -> Vec<Clause> {
    let mut clauses = Vec::new();
    for field in [Field::Title, Field::Text] {
        let typed = review.field(field);
        // Shops make a missing title from the first words of the text.
        let opening =
            typed.strip_suffix(" ...").map(|start| start.trim_start_matches("... ").to_lowercase());
        if field == Field::Title
            && opening.is_some_and(|start| review.text.to_lowercase().contains(&start))
        {
            continue;
        }
        let own = own_words(typed);
        let tokens = tokens(&own);
        clauses.extend(split_clauses(&own, &tokens).into_iter().map(|clause| {
            let span = span(&tokens[clause.tokens]);
            Clause { field, text: plain(&typed[span.clone()]), span }
        }));
    }
    clauses
}

/// From one star, when every opinion is a complaint, to five. It is three without any.
fn stars(opinions: &[Opinion]) -> f32 {
    let [praise, complaints] = [Kind::Praise, Kind::Complaint]
        .map(|kind| opinions.iter().filter(|opinion| opinion.kind == kind).count() as f32);
    3.0 + 2.0 * (praise - complaints) / (praise + complaints).max(1.0)
}
