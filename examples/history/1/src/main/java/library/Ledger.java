package library;

import java.time.LocalDate;

public interface Ledger {

  boolean isReserved(String book);

  void setDue(Loan loan, LocalDate due);
}
