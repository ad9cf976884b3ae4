"""Results sheets for events bigger than a club night."""

# In session 2 the pairs change sections, and Fern and Ash exchange numbers.
BIG = """\
session,section,board,ns,ew,score,version,reason,ns_names,ns_stratum,ns_handicap,ns_penalty,ew_carry_over
1,A,1,1,11,420,,,A Fern & B Moss,A,-2.5,,1 of 2
1,A,1,2,12,450,,,C Ash & D Elm,B,4,,
1,A,1,3,13,-50,,,,b,,,
1,B,1,4,14,170,,,,C,,,
1,B,1,5,15,A+/A-,,Late to the table,,C,,0.5,
1,A,2,1,12,620,,,,A,,,
1,A,2,2,13,650,,,,,,,
1,A,2,3,11,-100,x,Cards switched,,,,,
1,B,2,4,15,-200,X,,,,,,
1,B,2,5,14,140,,,,,,,
2,B,1,2,14,400,,,A Fern & B Moss,,,,
2,B,1,4,11,430,,,,,,1,
2,A,1,1,12,-50,,,C Ash & D Elm,,,,
2,A,1,5,15,400,,,,,,,
"""

SWISS = """\
round,board,ns,ew,score,ns_stratum,ew_penalty
1,1,1,2,420,A,
1,1,3,4,170,B,1
1,2,1,2,50,,
1,2,3,4,50,,
1,,5,Bye,,,
2,3,1,3,-100,,
2,3,5,2,620,B,
2,4,1,3,600,,
2,4,5,2,630,,
2,,4,Bye,,,
"""
