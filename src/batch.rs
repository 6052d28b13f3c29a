use crate::{Entity, Summarizer, Summary, SummaryError};

/// Summarises a stream of entities on all cores, and hands each to `receive` in input order.
///
/// An entity that cannot be summarised is passed on with its error. An error from `entities` or
/// `receive` ends the run, after all the entities before it.
///
/// ```
/// use subsumm::{KeyPoints, data::Reader};
///
/// let entities = Reader::new().by("colour").open("examples/kettle.csv")?;
/// subsumm::summarize_each(&KeyPoints::new(), entities, |entity, summary| {
///     println!("{}: {}", entity.id, summary?.verdict[0].text);
///     Ok::<(), subsumm::Error>(())
/// })?;
/// # Ok::<(), subsumm::Error>(())
/// ```
pub fn summarize_each<ReadError: Send, E: From<ReadError>>(
    summarizer: &dyn Summarizer,
    entities: impl Iterator<Item = Result<Entity, ReadError>> + Send,
    mut receive: impl FnMut(Entity, Result<Summary, SummaryError>) -> Result<(), E>,
) -> Result<(), E> {
    let (mut entities, size) = (entities.fuse(), summarizer.batch_reviews().max(1));
    let (mut batch, mut failure) = next_batch(&mut entities, size);
    while !batch.is_empty() {
        let reviews: Vec<_> = batch.iter().map(|entity| &entity.reviews[..]).collect();
        let (summaries, next) = rayon::join(
            || summarizer.summarize_batch(&reviews),
            || {
                if failure.is_none() {
                    next_batch(&mut entities, size)
                } else {
                    (Vec::new(), failure.take())
                }
            },
        );
        batch
            .into_iter()
            .zip(summaries)
            .try_for_each(|(entity, summary)| receive(entity, summary))?;
        (batch, failure) = next;
    }
    failure.map_or(Ok(()), |error| Err(error.into()))
}

fn next_batch<E>(
    entities: &mut impl Iterator<Item = Result<Entity, E>>,
    size: usize,
) -> (Vec<Entity>, Option<E>) {
    let (mut batch, mut reviews) = (Vec::new(), 0);
    while reviews < size {
        match entities.next() {
            Some(Ok(entity)) => {
                reviews += entity.reviews.len().max(1);
                batch.push(entity);
            }
            Some(Err(error)) => return (batch, Some(error)),
            None => break,
        }
    }
    (batch, None)
}
