//! Reading an experiment's CSV.

use flurry::Experiment;

#[derive(Clone)]
pub struct Table {
    header: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl Table {
    pub fn read(lines: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut rows = lines.into_iter().map(|line| line.as_ref().split(',').map(String::from).collect());
        Self { header: rows.next().unwrap(), rows: rows.collect() }
    }

    fn place(&self, name: &str) -> usize {
        self.header.iter().position(|own| own == name).unwrap()
    }

    pub fn column(&self, name: &str) -> Vec<String> {
        self.rows.iter().map(|row| row[self.place(name)].clone()).collect()
    }

    pub fn numbers(&self, name: &str) -> Vec<f64> {
        self.column(name).iter().map(|cell| cell.parse().unwrap()).collect()
    }

    /// The rows with this value in this column.
    pub fn only(&self, name: &str, value: impl ToString) -> Self {
        let rows = self.rows.iter().filter(|row| row[self.place(name)] == value.to_string());
        Self { header: self.header.clone(), rows: rows.cloned().collect() }
    }

    pub fn mean(&self, name: &str) -> f64 {
        self.numbers(name).iter().sum::<f64>() / self.rows.len() as f64
    }
}

/// The table of a faultless experiment, and the link of what it found, if anything.
pub fn tuned(link: &str) -> (Table, String) {
    let (mut experiment, notices) = Experiment::open(link, &[]);
    assert_eq!(notices, [], "{link}");
    experiment.run(std::thread::available_parallelism().unwrap().into(), None, |_| true).unwrap();
    (Table::read(experiment.table()), experiment.result().unwrap_or_default())
}

pub fn measured(link: &str) -> Table {
    tuned(link).0
}
