"""Games for one table, kept on a We/They card: rubber bridge, Chicago and the auction bridge of 1922."""
