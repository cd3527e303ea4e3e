-- The table that invoices are checked against. A manager is a member of the project.
CREATE TABLE purchase_orders (
  number varchar(20) PRIMARY KEY,
  supplier text NOT NULL,
  supplier_email text NOT NULL,
  amount decimal(12, 2) NOT NULL,
  manager text NOT NULL
);
INSERT INTO purchase_orders VALUES ('PO-1001', 'Acme', 'billing@acme.example', 1500, 'manager@example.com');
