# Sourced from the repository root: builds what the checks run, and enters their Python environment.
: "${SUBSUMM_DATA:?set it to the folder of corpora; docs/quality.md describes it}"
[ -x target/venv/bin/python ] || python3 -m venv target/venv
. target/venv/bin/activate
pip install --quiet --no-compile --requirement checks/requirements.txt
cargo build --release --locked --workspace --bins --examples
