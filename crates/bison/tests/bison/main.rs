mod against_bison;
mod reading;
