//! Each stage on the sample reviews, at a usual size and at a hundred times that.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use subsumm::classify::Learner;
use subsumm::complaints::{Condenser, Extract};
use subsumm::data::Reader;
use subsumm::rouge::{Rouge, Unit};
use subsumm::sampling::{self, Centrality, Stars, WeightedSentimentInformation};
use subsumm::{English, GraphRank, Perspective, Review, Sampler, Summarizer};

const SAMPLE: &[u8] = include_bytes!("../examples/kettle.csv");

fn read_sample() -> Vec<Review> {
    Reader::new().labelled().read("kettle", SAMPLE).unwrap().only().unwrap().reviews
}

/// Distinct reviews of about 50 words, each made of three of the sample's.
fn reviews(count: usize) -> Vec<Review> {
    let sample = read_sample();
    let review = |at: usize| {
        let [a, b, c] = [0, 1, 2].map(|digit| &sample[at / sample.len().pow(digit) % sample.len()]);
        let mut review = a.clone();
        review.text = format!("{} {} {}", a.text, b.text, c.text);
        review
    };
    (0..count).map(review).collect()
}

fn stages(criterion: &mut Criterion) {
    criterion.bench_function("read", |bencher| bencher.iter(read_sample));

    let mut group = criterion.benchmark_group("reviews");
    for count in [100, 10_000] {
        let reviews = reviews(count);
        group.throughput(Throughput::Elements(count as u64)).sample_size(20);
        group.bench_function(BenchmarkId::new("clauses", count), |bencher| {
            bencher.iter(|| {
                reviews
                    .iter()
                    .map(|review| subsumm::text::clauses(&review.text).len())
                    .sum::<usize>()
            });
        });
        let some = &reviews[..count.min(1000)];
        group.throughput(Throughput::Elements(some.len() as u64));
        group.bench_function(BenchmarkId::new("key points", some.len()), |bencher| {
            bencher.iter(|| subsumm::summarize(some).unwrap());
        });
        for (name, method) in [
            ("WGRA", GraphRank::wgra()),
            ("LexRank", GraphRank::lexrank()),
            ("TextRank", GraphRank::textrank()),
        ] {
            // Their time grows with the square of the sentences.
            let reviews = &reviews[..count.min(1000)];
            group.throughput(Throughput::Elements(reviews.len() as u64));
            group.bench_function(BenchmarkId::new(name, reviews.len()), |bencher| {
                bencher.iter(|| method.summarize(reviews).unwrap());
            });
        }
        group.throughput(Throughput::Elements(count as u64));
        for (name, learner) in
            [("NBSVM", Learner::default()), ("Naive Bayes", Learner::naive_bayes())]
        {
            group.bench_function(BenchmarkId::new(name, count), |bencher| {
                bencher.iter(|| learner.fit(&reviews).unwrap().predict_all(&reviews).len());
            });
        }
        group.bench_function(BenchmarkId::new("score and sample", count), |bencher| {
            let sampler = WeightedSentimentInformation::new(10).unwrap();
            bencher.iter(|| {
                let scored =
                    sampling::score(&reviews, Perspective::Verdict, &Stars, &Centrality(English));
                sampler.sample(&scored.unwrap(), Perspective::Verdict, 0)
            });
        });
    }
    group.finish();

    let (pair, mut rouge) = (reviews(2), Rouge::new(Unit::Word));
    criterion.bench_function("rouge", |bencher| {
        bencher.iter(|| rouge.score(black_box(&pair[0].text), black_box(&pair[1].text)));
    });
}

/// On one thread, with reports of about 300 characters, which is the mean of real ones.
fn complaints(criterion: &mut Criterion) {
    let sample = include_bytes!("../examples/complaints.csv");
    let sample = Reader::new().read("complaints", &sample[..]).unwrap().only().unwrap().reviews;
    let report = |at: usize| sample.iter().cycle().skip(at).take(8).map(|own| &*own.text).collect();
    let reports: Vec<String> = (0..1000).map(report).collect();
    let reports: Vec<&str> = reports.iter().map(String::as_str).collect();
    let core = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let mut group = criterion.benchmark_group("complaints");
    group.throughput(Throughput::Elements(reports.len() as u64)).sample_size(10);
    group.bench_function("extract", |bencher| {
        bencher.iter(|| core.install(|| Extract::new().condense_all(&reports).unwrap()))
    });
    group.finish();
}

criterion_group!(benches, stages, complaints);
criterion_main!(benches);
