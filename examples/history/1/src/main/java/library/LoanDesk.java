package library;

import java.time.LocalDate;

public final class LoanDesk {

  private final Ledger ledger;

  public LoanDesk(Ledger ledger) {
    this.ledger = ledger;
  }

  /** Extends a loan by two weeks, unless another reader is waiting. */
  public LocalDate renew(Loan loan) {
    if (ledger.isReserved(loan.book())) {
      throw new IllegalStateException("another reader is waiting");
    }
    LocalDate due = loan.due().plusWeeks(2);
    ledger.setDue(loan, due);
    return due;
  }

  public int fineFor(Loan loan, LocalDate today) {
    long late = today.toEpochDay() - loan.due().toEpochDay();
    return late > 0 ? (int) late * 10 : 0;
  }
}
