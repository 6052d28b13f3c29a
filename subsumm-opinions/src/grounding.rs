//! Lets generated statements compete for a place in a summary.

use subsumm_core::text::clauses;
use subsumm_core::{Result, Summary};

use crate::wording::closed;
use crate::{KeyPoints, Opinions};

impl KeyPoints {
    /// A summary in which the generated `statements` that reviews back come before other wordings.
    ///
    /// `statements` has the sentences for the pros, the cons and the verdict. Each claim in them
    /// is tried by itself, and counted as any other point is. It is dropped if it is on the wrong
    /// side, cannot stand alone, or has a word that its backers do not use.
    ///
    /// ```
    /// use subsumm_core::Review;
    /// use subsumm_opinions::{KeyPoints, Opinions};
    ///
    /// let reviews = [Review::new("Sadly the lid leaks."), Review::new("The lid leaked on me.")];
    /// let cons = ["The battery is weak.", "The lid can leak."].map(String::from).to_vec();
    /// let summary = KeyPoints::new().ground(&Opinions::read(&reviews)?, &[vec![], cons, vec![]])?;
    /// assert_eq!((summary.cons.len(), &*summary.cons[0].text), (1, "The lid can leak."));
    /// # Ok::<(), subsumm_core::Error>(())
    /// ```
    pub fn ground(
        &self,
        opinions: &Opinions<'_>,
        statements: &[Vec<String>; 3],
    ) -> Result<Summary> {
        let [pros, cons, verdict] = statements;
        self.write(
            opinions,
            [pros, cons].map(|own| own.iter().chain(verdict).flat_map(|own| claims(own)).collect()),
        )
    }
}

/// "Light and easy to clean" makes two claims, whose backers differ.
fn claims(statement: &str) -> impl Iterator<Item = String> {
    let clauses = clauses(statement).into_iter().map(|span| &statement[span]);
    clauses.flat_map(|clause| clause.split(", ")).flat_map(|part| part.split(" and ")).map(closed)
}
