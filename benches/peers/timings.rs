//! Our side of `neural.py`: does the job that it describes, and prints the seconds of each stage.

use std::error::Error;
use std::time::Instant;

use serde::Deserialize;
use subsumm::models::burn::optim::{AdamWConfig, GradientsParams};
use subsumm::models::burn::tensor::Tensor;
use subsumm::models::kernels::Frozen;
use subsumm::models::{
    BartGenerator, BartValuation, Bert, Checkpoint, Dropout, Example, RobertaSentiment, Style,
    Tuning,
};
use subsumm::{
    Bart, Device, Generator, Perspective, Precision, Prompt, Review, Sentiment, SubSumm,
    Summarizer, Valuation,
};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[derive(Deserialize)]
struct Job {
    bart: String,
    roberta: String,
    ready: String,
    bert: String,
    /// Batches of complaint reports, as the encoder reads them.
    reports: Vec<Vec<Vec<u32>>>,
    tokens: usize,
    products: Vec<Product>,
}

#[derive(Deserialize)]
struct Product {
    reviews: Vec<String>,
    /// The same, with their titles and ratings.
    rated: Vec<Review>,
    /// The reviews that each section is written from.
    picks: [Vec<String>; 3],
    /// What training should write from the first picks.
    target: String,
}

impl Product {
    fn unrated(&self) -> Vec<Review> {
        self.reviews.iter().map(Review::new).collect()
    }

    fn prompts(&self) -> [Prompt; 3] {
        [0, 1, 2]
            .map(|at| Prompt { perspective: Perspective::ALL[at], reviews: self.picks[at].clone() })
    }
}

/// Prints the seconds for a product, after one has warmed the caches.
fn time<T>(stage: &str, job: &Job, mut run: impl FnMut(&Product) -> Result<T>) -> Result<()> {
    run(&job.products[0])?;
    let start = Instant::now();
    job.products.iter().try_for_each(|product| run(product).map(drop))?;
    println!("{stage}\t{}", start.elapsed().as_secs_f64() / job.products.len() as f64);
    Ok(())
}

fn infer(job: &Job, device: &Device) -> Result<()> {
    let sentiment = RobertaSentiment::load(&job.roberta, device)?;
    let valuation = BartValuation::load(&job.bart, device)?;
    let bart = Bart::load(&job.bart, device)?;
    let generator = BartGenerator::new(Perspective::ALL.map(|section| {
        let style =
            Style { min_tokens: job.tokens, max_tokens: job.tokens, ..Style::paper(section) };
        (bart.clone(), style)
    }));
    time("sentiment", job, |product| Ok(sentiment.sentiment(&product.unrated())?))?;
    time("valuation", job, |product| Ok(valuation.all_values(&product.unrated())?))?;
    time("generation", job, |product| Ok(generator.write(&product.prompts())?))
}

/// The encoder of the complaint model, in seconds for a batch.
fn encode(job: &Job, device: &Device) -> Result<()> {
    let (bert, mut batches) = (Bert::load(&job.bert, device)?, job.reports.iter().cycle());
    time("encoder", job, |_| Ok(bert.encode(batches.next().ok_or("no reports")?)?))
}

/// The ready model with every default, grounding included.
fn summarize(job: &Job, device: &Device) -> Result<()> {
    let summarizer = SubSumm::load(&job.ready, device)?;
    time("rated", job, |product| Ok(summarizer.summarize(&product.rated)?))?;
    time("unrated", job, |product| Ok(summarizer.summarize(&product.unrated())?))
}

fn train(job: &Job, device: &Device) -> Result<()> {
    let tuning = Tuning::Lora { rank: 16, alpha: 32.0, seed: 0 };
    let mut bart = Bart::new(&Checkpoint::open(&job.bart)?, device, tuning)?;
    let (style, mut optimizer) = (Style::paper(Perspective::Pros), AdamWConfig::new().init());
    let mut dropout = Dropout::new(0.1, 0);
    let step = |product: &Product| {
        let (input, output) =
            (style.input(&bart, &product.picks[0])?, style.output(&bart, &product.target)?);
        let example = Example { input, outputs: vec![output] };
        let loss = -bart.log_likelihoods(&[example], &mut dropout)?.narrow(1, 0, 1).mean();
        let gradients = GradientsParams::from_grads(loss.backward(), &bart);
        bart = optimizer.step(5e-4, bart.clone(), gradients);
        Ok(())
    };
    time("training", job, step)
}

/// The best rate of one large int8 product, which bounds every stage.
fn products() {
    let (device, [rows, inputs, outputs]) = (Default::default(), [512_usize, 768, 3072]);
    let weight = Tensor::ones([outputs, inputs], &device);
    let layer = Frozen::new(weight, Tensor::zeros([outputs], &device), Precision::Int8);
    let x = Tensor::ones([rows, inputs], &device).into();
    let seconds = (0..200).map(|_| {
        let start = Instant::now();
        layer.forward(&x, None);
        start.elapsed().as_secs_f64()
    });
    println!(
        "rate\t{}",
        (2_usize * rows * inputs * outputs) as f64 / seconds.fold(f64::MAX, f64::min)
    );
}

fn main() -> Result<()> {
    let [_, task, job, device, precision] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err(
            "usage: timings infer|encode|summarize|train|products JOB DEVICE PRECISION".into()
        );
    };
    let job: Job = serde_json::from_slice(&std::fs::read(job)?)?;
    let device = device.parse::<Device>()?.with_precision(precision.parse::<Precision>()?);
    match &**task {
        "train" => train(&job, &device)?,
        "summarize" => summarize(&job, &device)?,
        "encode" => encode(&job, &device)?,
        "infer" => infer(&job, &device)?,
        _ => products(),
    }
    Ok(())
}
