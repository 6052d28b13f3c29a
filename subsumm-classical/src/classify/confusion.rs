/// How often each class was taken for each. A share of no reviews is zero.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Confusion {
    labels: Vec<String>,
    counts: Vec<Vec<usize>>,
}

impl Confusion {
    /// `outcomes` has each review's true class and its predicted one.
    pub(super) fn new(labels: Vec<String>, outcomes: Vec<(usize, usize)>) -> Self {
        let mut counts = vec![vec![0; labels.len()]; labels.len()];
        outcomes.into_iter().for_each(|(class, predicted)| counts[class][predicted] += 1);
        Self { labels, counts }
    }

    /// The label of each class.
    pub fn labels(&self) -> &[String] {
        &self.labels
    }

    /// A row for each true class, and in it a count for each predicted one.
    pub fn counts(&self) -> &[Vec<usize>] {
        &self.counts
    }

    /// How many reviews were classified.
    pub fn reviews(&self) -> usize {
        self.counts.iter().flatten().sum()
    }

    /// The share of them that got their own class.
    pub fn accuracy(&self) -> f64 {
        share(self.hits().sum(), self.reviews())
    }

    /// For each class, the share of the reviews given it that belong to it.
    pub fn precisions(&self) -> Vec<f64> {
        let given = |class: usize| self.counts.iter().map(|row| row[class]).sum();
        self.hits().enumerate().map(|(class, hits)| share(hits, given(class))).collect()
    }

    /// For each class, the share of its reviews that were given it.
    pub fn recalls(&self) -> Vec<f64> {
        self.hits().zip(&self.counts).map(|(hits, row)| share(hits, row.iter().sum())).collect()
    }

    fn hits(&self) -> impl Iterator<Item = usize> {
        self.counts.iter().enumerate().map(|(class, row)| row[class])
    }
}

fn share(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}
