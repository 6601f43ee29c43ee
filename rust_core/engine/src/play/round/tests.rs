//! Rounds on scripted dice.

use super::*;
use crate::rules;
use crate::rules::samples::{roll, tiles};

/// Plays rolls of one die, shutting the tile that it shows. Returns who rolled each, and the last events.
fn play(round: &mut Round, faces: &[u8]) -> (Vec<usize>, Vec<Event>) {
    let (mut rollers, mut events) = (vec![], vec![]);
    for &face in faces {
        rollers.push(round.seat());
        events = round.roll(roll(&[face])).unwrap();
        if round.turn().awaiting().is_some() {
            events = round.shut(&[face.into()]).unwrap();
        }
    }
    (rollers, events)
}

#[test]
fn whole_turns_go_seat_by_seat() {
    let mut round = Round::new(rules!(tiles = 2, dice = 1), Order::Turns, 2).unwrap();
    let (rollers, events) = play(&mut round, &[2, 6]);
    let ended = Event::TurnEnded { seat: 0, score: 1, open: tiles(&[1]), why: Ending::NoMove };
    assert_eq!((rollers, &events[1..]), (vec![0, 0], &[ended, Event::TurnPassed { seat: 1 }][..]));
    assert_eq!((round.scores(), round.winners()), (vec![1], vec![]));
    assert_eq!(play(&mut round, &[1, 2]).1.last(), Some(&Event::RoundEnded { winners: vec![1] }));
}

#[test]
fn in_rotation_a_seat_with_no_move_is_out_and_the_others_go_on() {
    let mut round = Round::new(rules!(tiles = 2, dice = 1), Order::Rolls, 3).unwrap();
    assert_eq!(play(&mut round, &[1, 6, 2, 6]).0, [0, 1, 2, 0]);
    assert_eq!((round.scores(), round.seat()), (vec![], 2));
    play(&mut round, &[6]);
    assert_eq!((round.scores(), round.winners()), (vec![2, 3, 1], vec![2]));
}

#[test]
fn a_shut_box_can_cut_the_others_off() {
    let rules = rules!(tiles = 2, dice = 1, shut_wins = true);
    let mut round = Round::new(rules, Order::Rolls, 2).unwrap();
    let cut_off = Event::TurnEnded { seat: 1, score: 1, open: tiles(&[1]), why: Ending::CutOff };
    assert!(play(&mut round, &[1, 2, 2]).1.contains(&cut_off));
    assert_eq!(round.scores(), [0, 1]);

    let mut round = Round::new(rules, Order::Turns, 2).unwrap();
    play(&mut round, &[1, 2]);
    assert_eq!((round.is_over(), round.scores()), (true, vec![0]));
}

#[test]
fn a_refused_action_changes_nothing() {
    let mut round = Round::new(rules!(), Order::Turns, 1).unwrap();
    assert!(round.shut(&[1]).is_err() && round.roll(roll(&[1])).is_err());
    round.roll(roll(&[3, 4])).unwrap();
    let before = round.clone();
    assert!(round.shut(&[8]).is_err() && round.roll(roll(&[3, 4])).is_err());
    assert_eq!(round, before);
}

#[test]
fn a_round_can_start_at_any_point() {
    let round = Round::after(rules!(), 3, &[9, 14], Tiles::NONE).unwrap();
    assert_eq!((round.scores(), round.winners()), (vec![9, 14, 0], vec![2]));
    assert!(Round::after(rules!(), 2, &[46], Tiles::NONE).is_err());
}
