//! The balance of the reviews, in words.

use crate::opinions::{Opinions, Side, Subject};

/// The percentages of the votes from which most reviewers feel so.
pub(crate) const MOSTLY_HAPPY: usize = 65;
pub(crate) const MOSTLY_UNHAPPY: usize = 58;

/// How the reviewers feel on the whole.
pub(super) struct Mood {
    feeling: Feeling,
    /// How many distinct reviews there are.
    reviews: usize,
    /// How many of them are happy, how many unhappy, and how many take any side.
    tally: (usize, usize, usize),
    /// The side whose reasons come first.
    pub side: Side,
    /// The reviews that feel this way, in order. All do, when feelings are mixed.
    pub holders: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Feeling {
    Happy,
    MostlyHappy,
    Mixed,
    /// No review is happy or unhappy.
    Unclear,
    MostlyUnhappy,
}

impl Mood {
    pub fn of(opinions: &Opinions<'_>) -> Self {
        let stars = &opinions.stars;
        let those = |test: fn(f32) -> bool| -> Vec<usize> {
            stars.iter().filter(|review| test(review.1)).map(|review| review.0).collect()
        };
        let (happy, unhappy) = (those(|stars| stars >= 3.5), those(|stars| stars <= 2.5));
        // Three stars are a vote. Words that the model cannot place are not.
        let middling = those(|stars| 2.5 < stars && stars < 3.5);
        let votes = stars.len()
            - middling.iter().filter(|&&at| opinions.reviews[at].rating.is_none()).count();
        let percent = |some: &[usize]| some.len() * 100 / votes.max(1);
        let tally = (happy.len(), unhappy.len(), votes);
        let (feeling, side, holders) = match (percent(&happy), percent(&unhappy)) {
            (80.., _) => (Feeling::Happy, Side::Praise, happy),
            (MOSTLY_HAPPY.., _) => (Feeling::MostlyHappy, Side::Praise, happy),
            (_, MOSTLY_UNHAPPY..) => (Feeling::MostlyUnhappy, Side::Complaint, unhappy),
            (0, 0) => (Feeling::Unclear, Side::Praise, those(|_| true)),
            _ => (Feeling::Mixed, Side::Praise, those(|_| true)),
        };
        Self { feeling, reviews: stars.len(), tally, side, holders }
    }

    pub fn is_mixed(&self) -> bool {
        matches!(self.feeling, Feeling::Mixed | Feeling::Unclear)
    }

    /// The judgement: "this is a well-liked kettle".
    pub fn opening(&self, subject: &Subject) -> String {
        let (this, this_is_a) =
            if subject.is_plural { ("these", "these are") } else { ("this", "this is a") };
        let name = subject.name().unwrap_or("product");
        match self.feeling {
            Feeling::Mixed => format!("opinions of {this} {name} are mixed"),
            Feeling::Unclear => format!("the reviews take no clear side on {this} {name}"),
            Feeling::Happy if self.reviews > 2 => format!("{this_is_a} well-liked {name}"),
            Feeling::MostlyHappy => format!("{this_is_a} fairly well-liked {name}"),
            _ => format!("{} {this} {name}", self.who_feels_what()),
        }
    }

    /// Whether the opening describes the thing, so that "for" or "that" can follow.
    pub fn describes(&self) -> bool {
        self.reviews > 2 && matches!(self.feeling, Feeling::Happy | Feeling::MostlyHappy)
    }

    /// "some say", for a reason that `support` reviews give.
    pub fn some(&self, support: usize, verb: &str) -> String {
        match (support, self.reviews) {
            (_, 1) => format!("the reviewer {verb}s"),
            (1, _) => format!("one reviewer {verb}s"),
            _ => format!("some {verb}"),
        }
    }

    /// The count of votes, to round off a short verdict.
    pub fn tally(&self) -> String {
        let (happy, unhappy, votes) = self.tally;
        let among = if votes == self.reviews {
            format!("of the {votes} reviews")
        } else {
            format!("of the {votes} clear reviews")
        };
        match self.feeling {
            Feeling::Unclear => String::new(),
            _ if votes <= 2 => String::new(),
            Feeling::Mixed => format!(", with {happy} {among} for and {unhappy} against"),
            Feeling::MostlyUnhappy if unhappy == self.reviews => String::new(),
            Feeling::MostlyUnhappy => format!(", with {unhappy} {among} against"),
            _ if happy == votes => format!(", with all {among} in favour"),
            _ => format!(", with {happy} {among} in favour"),
        }
    }

    /// The judgement in four words or fewer.
    pub fn shortest(&self) -> String {
        if self.is_mixed() {
            "opinions are mixed".to_owned()
        } else {
            format!("{} it", self.who_feels_what())
        }
    }

    fn who_feels_what(&self) -> String {
        let verb = if self.side == Side::Praise { "like" } else { "dislike" };
        match self.reviews {
            1 => format!("the reviewer {verb}s"),
            2 if self.holders.len() == 1 => format!("one reviewer {verb}s"),
            2 => format!("both reviewers {verb}"),
            all if all == self.holders.len() => format!("all reviewers {verb}"),
            _ => format!("most reviewers {verb}"),
        }
    }

    /// "but a few say", for an objection that `support` reviews make.
    pub fn objectors(&self, support: usize, verb: &str, follows_reasons: bool) -> String {
        match (support, self.reviews) {
            _ if self.is_mixed() && !follows_reasons => self.some(support, verb),
            (1, _) => format!("but {}", self.some(1, verb)),
            (2, 2) => format!("but both {verb}"),
            _ if self.is_mixed() => format!("others {verb}"),
            (5.., all) if support * 4 >= all => format!("but many {verb}"),
            (4.., all) if support * 20 >= all => format!("but some {verb}"),
            (2, _) => format!("but two reviewers {verb}"),
            _ => format!("but a few {verb}"),
        }
    }
}
