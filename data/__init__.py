"""The CSV files, installed as the package `linreg.data`."""
