//! The verdict: the overall judgement, the main praise, what opinions are split on, the main
//! complaint, and any harm that several reviews report.

use subsumm_core::{Point, Side, Topic};

use crate::Opinions;
use crate::points::Chosen;
use crate::wording::{count_words, opened};

/// A review is happy from this many stars,
pub(crate) const HAPPY: f32 = 3.5;
/// and unhappy up to this many.
pub(crate) const UNHAPPY: f32 = 2.5;
/// Opinions of a topic are split if the smaller side has this share,
const SPLIT: f32 = 0.35;
/// and at least this many reviews.
const FEWEST_ON_A_SIDE: usize = 3;

/// What a verdict is written from.
pub(crate) struct Findings<'a> {
    pub pros: &'a [Chosen],
    pub cons: &'a [Chosen],
    pub topics: &'a [Topic],
    pub alerts: &'a [(Point, &'static str)],
}

/// One point a sentence, with the reviews that back any part of it.
pub(crate) fn write(
    opinions: &Opinions<'_>,
    findings: &Findings<'_>,
    mut words: usize,
) -> Vec<Point> {
    let (judgement, side) = judgement(opinions);
    let is_disliked = side == Some(Side::Complaint);
    let (most_pros, most_cons) = match side {
        Some(Side::Praise) => (3, 1),
        Some(Side::Complaint) => (1, 3),
        None => (2, 2),
    };
    let cons = leading(findings.cons.iter(), most_cons);
    // What more reviews fault than praise is no strength, nor is what few say or the verdict faults.
    let is_strength = |pro: &&Chosen| {
        let mut own = findings.topics.iter().filter(|topic| topic.name == pro.point.aspect);
        own.all(|topic| topic.praise.len() >= topic.complaints.len())
            && pro.point.support * 3 >= findings.pros[0].point.support
            && cons.iter().all(|con| {
                con.point.aspect != pro.point.aspect || con.point.support * 2 <= pro.point.support
            })
    };
    let pros = leading(findings.pros.iter().filter(is_strength), most_pros);
    let told: Vec<&str> = pros.iter().chain(&cons).map(|own| &*own.point.aspect).collect();
    let split = split(findings.topics, &told);
    let alerts = findings.alerts.iter().filter(|own| own.0.support > 1).enumerate().map(
        |(at, (point, harm))| Point {
            text: format!(
                "{} {} reviewers report {harm}.",
                if at == 0 { "Take care:" } else { "Also," },
                point.support
            ),
            ..point.clone()
        },
    );
    let (praise, complaint) = if is_disliked {
        (
            sentence(&pros, ["Some say that", "Some praise"], true),
            sentence(&cons, ["They say that", "They complain about"], false),
        )
    } else {
        let main = if cons.len() > 1 {
            ["The main complaints are that", "The main complaints are about"]
        } else {
            ["The main complaint is that", "The main complaint is about"]
        };
        (
            sentence(&pros, ["Reviewers say that", "Reviewers praise"], false),
            sentence(&cons, main, false),
        )
    };

    // Each sentence has its place in the text, and they are listed by their right to the words.
    let [lead, other] = if is_disliked { [complaint, praise] } else { [praise, complaint] };
    let rest = [(1, lead), (3, other), (2, split)]
        .into_iter()
        .filter_map(|(place, point)| Some((place, point?)));
    let mut sentences: Vec<(usize, Point)> =
        [(0, judgement)].into_iter().chain(alerts.map(|alert| (4, alert))).chain(rest).collect();
    sentences.retain(|(_, point)| {
        words.checked_sub(count_words(&point.text)).map(|left| words = left).is_some()
    });
    sentences.sort_by_key(|own| own.0);
    sentences.into_iter().map(|own| own.1).collect()
}

/// The opening, and the side that most reviews take. A rating counts even without text.
fn judgement(opinions: &Opinions<'_>) -> (Point, Option<Side>) {
    let rated = |&at: &usize| Some((at, opinions.reviews[at].rating?.stars()));
    let read = opinions.readings.iter().map(|reading| (reading.review, reading.stars));
    let mut votes: Vec<(usize, f32)> =
        read.chain(opinions.census.skipped.iter().filter_map(rated)).collect();
    votes.retain(|&(at, stars)| {
        stars >= HAPPY || stars <= UNHAPPY || opinions.reviews[at].rating.is_some()
    });
    votes.sort_unstable_by_key(|vote| vote.0);
    let voters = |is: fn(f32) -> bool| -> Vec<usize> {
        votes.iter().filter(|vote| is(vote.1)).map(|vote| vote.0).collect()
    };
    let (happy, unhappy) = (voters(|stars| stars >= HAPPY), voters(|stars| stars <= UNHAPPY));
    let percent = |voters: &[usize]| voters.len() * 100 / votes.len().max(1);
    let (text, side, backers) = match (percent(&happy), percent(&unhappy)) {
        (0, 0) => ("The reviews take no side.", None, opinions.distinct().collect()),
        _ if votes.len() == 1 && happy.is_empty() => {
            ("One reviewer is unhappy.", Some(Side::Complaint), unhappy)
        }
        _ if votes.len() == 1 => ("One reviewer is happy.", Some(Side::Praise), happy),
        (80.., _) => ("It is well liked.", Some(Side::Praise), happy),
        (65.., _) => ("It is fairly well liked.", Some(Side::Praise), happy),
        (_, 58..) => ("Most reviewers dislike it.", Some(Side::Complaint), unhappy),
        _ => ("Opinions are mixed.", None, voters(|_| true)),
    };
    let (text, aspect) = (text.to_owned(), "overall".to_owned());
    (Point { text, aspect, support: backers.len(), backers, evidence: Vec::new() }, side)
}

/// At most `most` of the first points that can be told in one way, on different topics, and none
/// with under a third of the first one's support.
fn leading<'a>(points: impl Iterator<Item = &'a Chosen>, most: usize) -> Vec<&'a Chosen> {
    let mut leading: Vec<&Chosen> = Vec::new();
    for own in points.take_while(|own| own.is_sentence || own.point.aspect != "other") {
        let first = leading.first().copied().unwrap_or(own);
        let is_alike =
            if first.is_sentence { own.is_sentence } else { own.point.aspect != "other" };
        let is_new = leading.iter().all(|other| other.point.aspect != own.point.aspect);
        if leading.len() < most
            && is_alike
            && is_new
            && own.point.support * 3 >= first.point.support
        {
            leading.push(own);
        }
    }
    leading
}

/// The points in their own words after the first opening, or else their topics after the second.
fn sentence(points: &[&Chosen], openings: [&str; 2], is_concession: bool) -> Option<Point> {
    let are_sentences = points.first()?.is_sentence;
    let points: Vec<&Point> = points.iter().map(|own| &own.point).collect();
    let parts = points
        .iter()
        .map(|point| if are_sentences { opened(&point.text) } else { point.aspect.clone() });
    let backers = union(points.iter().map(|point| &*point.backers));
    let opening = match (backers.len(), are_sentences) {
        (1, true) => "One reviewer says that".to_owned(),
        (1, false) => "One reviewer mentions the".to_owned(),
        (_, true) => openings[0].to_owned(),
        (_, false) => format!("{} the", openings[1]),
    };
    Some(Point {
        text: format!(
            "{opening} {}{}.",
            list(parts.collect()),
            if is_concession { ", though" } else { "" }
        ),
        aspect: points[0].aspect.clone(),
        support: backers.len(),
        backers,
        evidence: points.iter().filter_map(|point| point.evidence.first().cloned()).collect(),
    })
}

fn split(topics: &[Topic], told: &[&str]) -> Option<Point> {
    let size = |topic: &Topic| topic.praise.len() + topic.complaints.len();
    let largest = topics.iter().map(size).max()?;
    let is_split = |topic: &&Topic| {
        let fewer = topic.praise.len().min(topic.complaints.len());
        fewer >= FEWEST_ON_A_SIDE
            && fewer as f32 >= SPLIT * size(topic) as f32
            && size(topic) * 5 >= largest
    };
    let split: Vec<&Topic> = topics
        .iter()
        .filter(is_split)
        .filter(|topic| !told.contains(&&*topic.name))
        .take(2)
        .collect();
    let backers = union(split.iter().flat_map(|topic| [&*topic.praise, &*topic.complaints]));
    Some(Point {
        aspect: split.first()?.name.clone(),
        text: format!(
            "Opinions are split on the {}.",
            list(split.iter().map(|topic| topic.name.clone()).collect())
        ),
        support: backers.len(),
        backers,
        evidence: Vec::new(),
    })
}

pub(crate) fn union<'a>(sets: impl Iterator<Item = &'a [usize]>) -> Vec<usize> {
    let mut all: Vec<usize> = sets.flatten().copied().collect();
    all.sort_unstable();
    all.dedup();
    all
}

/// "a, b and c", with a comma before "and" if a part has an "and" of its own.
fn list(mut parts: Vec<String>) -> String {
    let comma = if parts.iter().any(|part| part.contains(" and ")) { "," } else { "" };
    let last = parts.pop().unwrap_or_default();
    if parts.is_empty() { last } else { format!("{}{comma} and {last}", parts.join(", ")) }
}
