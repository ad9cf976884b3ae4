"""Small USEBIO files that carry their program's own figures, which are worked out by hand in the tests."""


def pairs_file(boards, published, *, kind="MP_PAIRS", tag="PERCENTAGE", date="02/03/2020", names=(), title="Cup"):
    """`boards` has each board's scores at tables 1, 2…, where pair n meets pair 10 + n. `names` has their Norths."""
    people = dict(enumerate(names, 1))
    pairs = ""
    for number in range(1, len(boards[0]) + 1):
        name, _, member = people.get(number, "").partition("#")
        player = f"<PLAYER><PLAYER_NAME>{name}</PLAYER_NAME><NATIONAL_ID_NUMBER>{member}</NATIONAL_ID_NUMBER></PLAYER>"
        figure = f"<{tag}>{published[number - 1]}</{tag}>" if published else ""
        pairs += f"<PAIR><PAIR_NUMBER>{number}</PAIR_NUMBER>{figure}{player}</PAIR>"
        pairs += f"<PAIR><PAIR_NUMBER>{number + 10}</PAIR_NUMBER></PAIR>"
    played = ""
    for board, scores in enumerate(boards, 1):
        lines = "".join(
            f"<TRAVELLER_LINE><NS_PAIR_NUMBER>{table}</NS_PAIR_NUMBER><EW_PAIR_NUMBER>{table + 10}</EW_PAIR_NUMBER>"
            + ("<CONTRACT>NP</CONTRACT><SCORE>0</SCORE>" if score == "NP" else f"<SCORE>{score}</SCORE>")
            + "</TRAVELLER_LINE>"
            for table, score in enumerate(scores, 1)
            if score is not None
        )
        played += f"<BOARD><BOARD_NUMBER>{board}</BOARD_NUMBER>{lines}</BOARD>"
    heading = f"<EVENT_DESCRIPTION>{title}</EVENT_DESCRIPTION><DATE>{date}</DATE>"
    body = f"{heading}<PARTICIPANTS>{pairs}</PARTICIPANTS>{played}"
    return f'<USEBIO><EVENT EVENT_TYPE="{kind}">{body}</EVENT></USEBIO>'.encode()


def teams_file(home_vps, away_vps):
    """One match of eight boards, which team 1 wins by 10 IMPs."""
    teams = "".join(
        f'<TEAM TEAM_ID="{team}"><TOTAL_SCORE>{vps}</TOTAL_SCORE><PLACE>{team}</PLACE></TEAM>'
        for team, vps in ((1, home_vps), (2, away_vps))
    )
    boards = "".join(
        f"<BOARD><BOARD_NUMBER>{board}</BOARD_NUMBER>"
        f"<TRAVELLER_LINE><DIRECTION>NS</DIRECTION><SCORE>{420 if board == 1 else 110}</SCORE></TRAVELLER_LINE>"
        f"<TRAVELLER_LINE><DIRECTION>EW</DIRECTION><SCORE>{-50 if board == 1 else 110}</SCORE></TRAVELLER_LINE></BOARD>"
        for board in range(1, 9)
    )
    match = "<ROUND_NUMBER>1</ROUND_NUMBER><TEAM>1</TEAM><OPPOSING_TEAM>2</OPPOSING_TEAM>"
    match += f"<TEAM_SCORE>{home_vps}</TEAM_SCORE><OPPOSING_TEAM_SCORE>{away_vps}</OPPOSING_TEAM_SCORE>"
    body = f"<DATE>02/03/2020</DATE><PARTICIPANTS>{teams}</PARTICIPANTS><MATCH>{match}{boards}</MATCH>"
    return f'<USEBIO><EVENT EVENT_TYPE="TEAMS">{body}</EVENT></USEBIO>'.encode()
