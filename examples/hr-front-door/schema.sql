CREATE TABLE leave_balances (
  employee_id varchar(20) PRIMARY KEY,
  office varchar(100) NOT NULL,
  days_allowed numeric(4, 1) NOT NULL,
  days_taken numeric(4, 1) NOT NULL
);

INSERT INTO leave_balances VALUES ('E-1001', 'Berlin', 30, 18.5), ('E-1002', 'Lisbon', 28, 24);
