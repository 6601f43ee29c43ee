//! The obvious program: one thread, no vector code, one position and one game at a time.
//!
//! It knows tiles 1 to n, six-sided dice, no one-die rule, and the sum for a score.
//! `baseline TILES DICE REPEATS [GAMES]` solves, and plays GAMES turns if given, REPEATS times over.
//! It prints the shortest time in seconds and the mean score.

use std::hint::black_box;
use std::time::Instant;

struct Solved {
    /// For each total: its chance, and the sets of tiles that add up to it.
    rolls: Vec<(f64, Vec<usize>)>,
    values: Vec<f64>,
}

fn score(mut open: usize) -> u32 {
    let mut sum = 0;
    while open != 0 {
        sum += open.trailing_zeros() + 1;
        open &= open - 1;
    }
    sum
}

fn total(way: usize, dice: u32) -> usize {
    (0..dice).map(|die| way / 6usize.pow(die) % 6 + 1).sum()
}

fn solve(tiles: usize, dice: u32) -> Solved {
    let (ways, highest) = (6usize.pow(dice), 6 * dice as usize);
    let mut rolls = vec![(0.0, Vec::new()); highest + 1];
    rolls[0].1.push(0);
    for tile in 1..=tiles {
        for sum in (tile..=highest).rev() {
            let (lower, this) = rolls.split_at_mut(sum);
            this[0].1.extend(lower[sum - tile].1.iter().map(|rest| rest | 1 << (tile - 1)));
        }
    }
    (0..ways).for_each(|way| rolls[total(way, dice)].0 += 1.0 / ways as f64);

    let mut values = vec![0.0; 1 << tiles];
    for open in 1..values.len() {
        let (stuck, mut mean) = (f64::from(score(open)), 0.0);
        for (chance, moves) in &rolls[dice as usize..] {
            let mut best = stuck;
            for &shut in moves {
                if open & shut == shut && values[open ^ shut] < best {
                    best = values[open ^ shut];
                }
            }
            mean += chance * best;
        }
        values[open] = mean;
    }
    Solved { rolls, values }
}

fn simulate(Solved { rolls, values }: &Solved, dice: u32, games: usize) -> f64 {
    // What each way of the dice leads to: a position or, if negative, the end with a score of !entry.
    let ways = 6usize.pow(dice);
    let entry = |open: usize, way| {
        let after =
            rolls[total(way, dice)].1.iter().filter(|&&shut| open & shut == shut).map(|shut| open ^ shut);
        after
            .min_by(|&a, &b| values[a].total_cmp(&values[b]))
            .map_or(!(score(open) as i16), |next| next as i16)
    };
    let next: Vec<i16> = (0..values.len() * ways).map(|index| entry(index / ways, index % ways)).collect();
    let (mut random, mut points) = (1u64, 0);
    for _ in 0..games {
        let mut at = (values.len() - 1) as i16;
        while at >= 0 {
            random = random.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            at = next[at as usize * ways + (((random >> 32) * ways as u64) >> 32) as usize];
        }
        points += !at as u64;
    }
    points as f64 / games as f64
}

fn main() {
    let numbers: Vec<usize> = std::env::args().skip(1).map_while(|arg| arg.parse().ok()).collect();
    let (tiles, dice, repeats, games) = match numbers[..] {
        [tiles @ 1..=24, dice @ 1..=4, repeats @ (1..)] => (tiles, dice as u32, repeats, None),
        [tiles @ 1..=15, dice @ 1..=4, repeats @ (1..), games] => (tiles, dice as u32, repeats, Some(games)),
        _ => {
            eprintln!("usage: baseline TILES DICE REPEATS [GAMES]");
            std::process::exit(2);
        }
    };
    let timed = (0..repeats).map(|_| {
        let start = Instant::now();
        let solved = solve(black_box(tiles), dice);
        let mean = games.map_or(solved.values[(1 << tiles) - 1], |games| simulate(&solved, dice, games));
        (start.elapsed(), black_box(mean))
    });
    let (time, mean) = timed.min_by_key(|&(time, _)| time).expect("there is at least one repeat");
    println!("{} {mean}", time.as_secs_f64());
}
