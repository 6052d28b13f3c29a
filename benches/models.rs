//! The neural stages on the sample reviews. It downloads `facebook/bart-base` and
//! `FacebookAI/roberta-base`.

use criterion::{Criterion, criterion_group, criterion_main};
use subsumm::models::{BartValuation, Bert};
use subsumm::{Bart, Device, Precision, Valuation};

const BART: &str = "facebook/bart-base";

fn stages(criterion: &mut Criterion) {
    let reviews = subsumm::read("examples/kettle.csv").unwrap();
    let texts: Vec<&str> = reviews.iter().map(|review| &*review.text).collect();
    for precision in [Precision::Int8, Precision::F32] {
        let device = &Device::cpu().with_precision(precision);
        let mut group = criterion.benchmark_group(format!("{precision:?}"));
        group.sample_size(10);
        group.bench_function("load BART", |timer| timer.iter(|| Bart::load(BART, device).unwrap()));

        let roberta = Bert::load("FacebookAI/roberta-base", device).unwrap();
        let tokens = roberta.tokenizer().encode_all(&texts, roberta.limit()).unwrap();
        group.bench_function("RoBERTa", |timer| timer.iter(|| roberta.encode(&tokens).unwrap()));

        let valuation = BartValuation::load(BART, device).unwrap();
        group.bench_function("valuation", |timer| {
            timer.iter(|| valuation.all_values(&reviews).unwrap())
        });

        let (bart, sources) = (Bart::load(BART, device).unwrap(), [texts.join(" ")]);
        for beams in [1, 5] {
            let mut search = bart.search().unwrap().with_length(40);
            search.beams = beams;
            group.bench_function(format!("40 tokens at beam {beams}"), |timer| {
                timer.iter(|| bart.generate(&sources, &search).unwrap());
            });
        }
    }
}

criterion_group!(benches, stages);
criterion_main!(benches);
