package library;

import java.time.LocalDate;

public record Loan(String book, LocalDate due, int renewals) {}
